"""Real resources for Schemathesis to act on, each in the state that an operation needs."""

import base64
import hmac
import itertools
import json
import os
import time
import uuid

import requests

RECEIVER = os.environ["RECEIVER_URL"]
SECRET = b"a secret for the seeded source"
SCHEMA = {"type": "object", "properties": {"kg": {"type": "number"}}}
TABLE = {
    "columns": {"device_id": "text", "event_time": "timestamp", "temperature": "double"},
    "partition_key": ["device_id"],
    "clustering": [{"column": "event_time"}],
    "bucket": {"column": "event_time", "width": "day"},
    "feeds": [
        {"record": "sample", "columns": {"device_id": "/id", "event_time": "/time"}},
        {"event": "stock.low", "columns": {"device_id": "/subject", "event_time": "/time"}},
    ],
}

session = requests.Session()
session.trust_env = False
numbers = itertools.count()


def send(method, path, body=None, headers=None):
    headers = {"Authorization": "Bearer admin", "Idempotency-Key": str(uuid.uuid4())} | (
        headers or {}
    )
    data = None if body is None else json.dumps(body)
    return session.request(method, os.environ["ORDERCAST_URL"] + path, data=data, headers=headers)


def call(method, path, body=None, headers=None):
    response = send(method, path, body, headers)
    assert response.ok, f"{method} {path}: {response.text}"
    return response.json()


def signed(body):
    now = str(int(time.time()))
    digest = hmac.digest(SECRET, f"1.{now}.{body}".encode(), "sha256")
    signature = "v1," + base64.b64encode(digest).decode()
    return {"webhook-id": "1", "webhook-timestamp": now, "webhook-signature": signature}


def new_name():
    return f"seeded-{next(numbers)}"


def sku():
    name = new_name()
    call("POST", f"/v1/stock/{name}/adjustments", {"delta": 100})
    return {"sku": name}


def order():
    line = sku() | {"quantity": 2, "unit_price": 1000}
    body = {"customer_id": "c1", "currency": "USD", "lines": [line], "contact": {"email": "a@b.c"}}
    return {"id": call("POST", "/v1/orders", body)["id"]}


def payment(capture="automatic", of=None):
    path = f"/v1/orders/{(of or order())['id']}/payments"
    return {"id": call("POST", path, {"provider": "sandbox", "capture": capture})["id"]}


def paid_order():
    placed = order()
    payment(of=placed)
    return placed


def shipped_order():
    paid = paid_order()
    call("POST", f"/v1/orders/{paid['id']}/shipments")
    return paid


def endpoint(path=""):
    body = {"url": RECEIVER + path, "event_types": ["stock.low"], "retry_schedule_seconds": []}
    return {"id": call("POST", "/v1/webhook-endpoints", body)["id"]}


def dead_letter():
    refusing = endpoint("refuse")
    stock = f"/v1/stock/{sku()['sku']}"
    call("PUT", stock + "/policy", {"low_stock_threshold": 99})
    call("POST", stock + "/adjustments", {"delta": -1})
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        for letter in call("GET", f"/v1/webhook-endpoints/{refusing['id']}/dead-letters")["data"]:
            return refusing | {"event_id": letter["event_id"]}
    raise TimeoutError("no dead letter came")


def source():
    name = new_name()
    secret = "whsec_" + base64.b64encode(SECRET).decode()
    call("POST", "/v1/inbound-sources", {"name": name, "secret": secret})
    return {"name": name}


def refused_event():
    name = source()["name"]
    data = {"order_id": order()["id"], "currency": "USD", "amount": 1}
    event = {"specversion": "1.0", "id": "1", "source": name, "type": "payment.settled"}
    event["data"] = data
    call("POST", f"/v1/inbound/{name}", event, signed(json.dumps(event)))
    return {"name": name, "id": call("GET", f"/v1/inbound-sources/{name}/events")["data"][0]["id"]}


def no_table():
    name = f"seeded_{next(numbers) % 100}"
    send("DELETE", f"/v1/tables/{name}")
    return {"name": name}


def table():
    name = no_table()["name"]
    call("PUT", f"/v1/tables/{name}", TABLE)
    row = {"device_id": "d", "event_time": "2027-01-02T09:00:00Z", "temperature": 70}
    call("POST", f"/v1/tables/{name}/rows", {"rows": [row]})
    return {"name": name, "type": "sample"}


def subject():
    name = new_name()
    version = call("POST", f"/registry/subjects/{name}/versions", {"schema": json.dumps(SCHEMA)})
    call("PUT", f"/registry/config/{name}", {"compatibility": "BACKWARD"})
    return {"subject": name, "version": "1", "id": version["id"], "guid": version["guid"]}


# The first whose pattern is in "METHOD path" gives that operation's path parameters.
SEEDS = [
    (r"POST /v1/orders/.*/shipments", paid_order),
    (r"GET /v1/orders/|/deliveries|/returns", shipped_order),
    (r"/v1/orders/", order),
    (r"/captures|/voids", lambda: payment("manual")),
    (r"/v1/payments/", payment),
    (r"/v1/stock/\{", sku),
    (r"/dead-letters|/attempts|/replays", dead_letter),
    (r"/v1/webhook-endpoints/", endpoint),
    (r"/v1/inbound-sources/.*/events", refused_event),
    (r"/v1/inbound(-sources)?/\{", source),
    (r"PUT /v1/tables/", no_table),
    (r"/v1/tables/|/v1/records/", table),
    (r"/v1/actors/", lambda: {"kind": "order", "version": 1} | paid_order()),
    (r"/dependents", lambda: {"subject": "stock.low"}),
    (r"/registry/.*\{", subject),
]

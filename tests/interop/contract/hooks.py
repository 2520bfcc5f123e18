"""Aims Schemathesis's requests at real resources, and every webhook at the test's receiver."""

import collections
import json
import re
import uuid

import schemathesis
import seeds
from schemathesis.core.failures import AcceptedNegativeData
from schemathesis.core.parameters import ParameterLocation

seeded = {}
calls = collections.Counter()


@schemathesis.hook
def after_load_schema(ctx, schema):
    schema.validate()
    seeds.call("POST", "/v1/stock/mug/adjustments", {"delta": 1000})


def pin_url(case):
    if isinstance(case.body, dict) and isinstance(case.body.get("url"), str):
        case.body = case.body | {"url": seeds.RECEIVER}
    elif isinstance(case.body, bytes | str) and "url" in repr(case.body):
        case.body = b"{"


def is_spoiled(case, location):
    part = case.meta.components.get(location)
    return part is not None and part.mode.is_negative


def seed_path(case):
    """Most requests get a real resource; the rest keep the path that was generated."""
    label = case.operation.label
    calls[label] += 1
    phase = case.meta.phase.name.value
    if phase == "stateful" or is_spoiled(case, ParameterLocation.PATH):
        return
    if phase != "examples" and calls[label] % 4 == 0:
        return
    make = next((make for pattern, make in seeds.SEEDS if re.search(pattern, label)), None)
    if make and case.path_parameters:
        seeded[label] = seeded.get(label) or make()
        case.path_parameters = {name: seeded[label][name] for name in case.path_parameters}


@schemathesis.hook
def before_call(ctx, case, kwargs):
    kwargs["allow_redirects"] = False
    pin_url(case)
    seed_path(case)
    if is_spoiled(case, ParameterLocation.HEADER):
        return
    # Outside fuzzing the keys repeat, and a reused one would hide what the rest of a request does.
    if "Idempotency-Key" in case.headers and case.meta.phase.name.value != "fuzzing":
        case.headers["Idempotency-Key"] = str(uuid.uuid4())
    if case.path == "/v1/inbound/{name}" and isinstance(case.body, dict | list):
        case.headers.update(seeds.signed(json.dumps(case.body)))


def sent_the_example(case):
    content = case.operation.definition.raw.get("requestBody", {}).get("content")
    if not content:
        return True
    example = next(iter(content.values()))["example"]
    return case.body == (example | {"url": seeds.RECEIVER} if "url" in example else example)


@schemathesis.hook
def after_call(ctx, case, response):
    if response.status_code >= 400 or case.method.upper() != case.operation.method.upper():
        return
    name = case.operation.definition.raw["operationId"]
    if sent_the_example(case):
        with open("succeeded.txt", "a") as succeeded:
            print(name, file=succeeded)
    if case.method.upper() != "GET" and not re.search("/(query|totals)$", case.path):
        seeded.pop(case.operation.label, None)
    # A paused actor would hold up later requests, and each endpoint is sent every later event.
    if name == "actOnActor":
        for action in ("resume", "untrace"):
            seeds.send("POST", response.request.path_url, {"action": action, "confirm": True})
    elif name in ("createEndpoint", "changeEndpoint"):
        endpoint = response.json()
        assert endpoint["url"].startswith(seeds.RECEIVER)
        seeds.send("PATCH", f"/v1/webhook-endpoints/{endpoint['id']}", {"status": "paused"})


@schemathesis.hook
def filter_failure(ctx, failure, case, response):
    """An empty parameter counts as absent, and so does an unreadable one in the registry."""
    if not isinstance(failure, AcceptedNegativeData) or not is_spoiled(
        case, ParameterLocation.QUERY
    ):
        return True
    return not re.search("^/registry/|=(&|$)", response.request.path_url)

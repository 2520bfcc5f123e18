#include "persistence/contracts/fulfilment.hpp"
#include "persistence/contracts/reshape.hpp"
#include "persistence/contracts/shipped.hpp"
#include "persistence/contracts/type_names.hpp"
#include "persistence/forms/descriptions.hpp"
#include "persistence/forms/event_catalogue.hpp"
#include "persistence/forms/json_form.hpp"
#include "persistence/forms/json_reader.hpp"
#include "persistence/forms/stored_forms.hpp"
#include "tests/persistence/schemas/loose_json.hpp"
#include "tests/support/contracts/fitting_events.hpp"

namespace ordercast::schemas {

// order.delivered, as a later build might have it.
struct NestedCustomer {
  CustomerId id;
};
struct LaterDelivery {
  OrderId order_id;
  NestedCustomer customer;
};
BOOST_DESCRIBE_STRUCT(NestedCustomer, (), (id))
BOOST_DESCRIBE_STRUCT(LaterDelivery, (), (order_id, customer))

namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

// That the contract has a field for all that a value of this C++ type can hold.
template <class Value>
void expect_declared(const Contract& contract, const std::string& pointer, bool is_required) {
  if constexpr (Optional<Value>) {
    expect_declared<typename Value::value_type>(contract, pointer, false);
  } else {
    const Field* field = contract.find(pointer);
    ASSERT_TRUE(field != nullptr || pointer.empty()) << pointer;
    EXPECT_TRUE(!field || field->is_required == is_required) << pointer;
    if constexpr (List<Value>) {
      expect_declared<typename Value::value_type>(contract, pointer + "/*", false);
    } else if constexpr (std::is_enum_v<Value>) {
      boost::mp11::mp_for_each<boost::describe::describe_enumerators<Value>>([&](auto each) {
        EXPECT_FALSE(Schema(field->schema->dump()).violation_in(each.name)) << each.name;
      });
    } else if constexpr (boost::describe::has_describe_members<Value>::value) {
      boost::mp11::mp_for_each<MembersOf<Value>>([&](auto member) {
        using Member = std::remove_cvref_t<decltype(std::declval<Value>().*member.pointer)>;
        expect_declared<Member>(contract, pointer + '/' + member.name, true);
      });
    }
  }
}

TEST(ShippedContracts, DeclareAllThatEachPublishedEventCanHold) {
  for_each_event_type([]<class Fact>(std::type_identity<Fact>) {
    if constexpr (event_type<Fact>.audience == Audience::published) {
      const std::string type(event_type<Fact>.name);
      SCOPED_TRACE(type);
      ASSERT_TRUE(shipped_contracts().contains(type));
      const Contract& contract = shipped_contracts().at(type).back();
      EXPECT_EQ(contract.major, event_type<Fact>.schema_version);
      expect_declared<Fact>(contract, "", true);
      EXPECT_NO_THROW(
          decode_event(type, contract.major, contract.schema().json()["examples"][0].dump()));
    }
  });
}

TEST(ShippedContracts, DescribeEveryFieldAndGiveAnExampleThatFits) {
  for (const auto& [type, lineage] : shipped_contracts()) {
    EXPECT_EQ(test::breach_of_contract(type, lineage.back().schema().json()["examples"][0].dump()),
              "");
    for (const Contract& contract : lineage) {
      for (const Field& field : contract.fields()) {
        EXPECT_TRUE(field.is_item() || field.schema->contains("description"))
            << type << field.pointer;
      }
    }
    EXPECT_THAT(rules_of(check_fulfilment(lineage.back(), lineage.back()).refusals), IsEmpty());
  }
}

std::vector<std::string> objections_to(const std::string& name) {
  std::vector<std::string> existing;
  for (const auto& [type, lineage] : shipped_contracts()) existing.push_back(type);
  const Verdict verdict = check_type_name(name, existing);
  std::vector<std::string> rules;
  for (const auto* findings : {&verdict.refusals, &verdict.warnings}) {
    for (const Finding& finding : *findings) rules.push_back(finding.rule);
  }
  return rules;
}

TEST(TypeNames, OfShippedEventsPassTheCheckButForTwoThatSubscribersRelyOn) {
  for (const auto& [type, lineage] : shipped_contracts()) {
    if (type != "stock.low" && type != "webhook.test") {
      EXPECT_THAT(objections_to(type), IsEmpty()) << type;
    }
  }
}

TEST(TypeNames, AreFaultedForTheirFormTenseAndLikenessToOthers) {
  EXPECT_THAT(objections_to("invoice.sent"), IsEmpty());
  EXPECT_THAT(objections_to("invoice.send"), ElementsAre("NAME_NOT_PAST_TENSE"));
  EXPECT_THAT(objections_to("order.status_changed"), ElementsAre("NAME_VAGUE"));
  EXPECT_THAT(objections_to("OrderPlaced"), ElementsAre("NAME_DUPLICATE", "NAME_MALFORMED"));
  for (const char* name : {"order.canceled", "orders.placed", "order.created", "order.shiped"}) {
    EXPECT_THAT(objections_to(name), ElementsAre("NAME_NEAR_DUPLICATE")) << name;
  }
}

const Contract& shipped(const std::string& type) {
  return shipped_contracts().at(type).back();
}

// The type's shipped schema with a merge patch applied.
Contract patched(const std::string& type, const std::string& patch, int major = 1) {
  Json schema = shipped(type).schema().json();
  schema.merge_patch(loose(patch));
  return {Schema(schema.dump()), major};
}

TEST(Conversion, LetsNewCodeReadOldEventsAndOldReadersReadNewOnes) {
  const Lineage lineage{
      shipped("order.delivered"),
      patched("order.delivered",
              "{'required':['order_id','customer'],'properties':{'customer_id':null,'customer':"
              "{'required':['id'],'properties':{'id':{'x-moved-from':'/customer_id'}}}}}",
              2)};
  const Json old_data = lineage[0].schema().json()["examples"][0];
  const std::string data = upgraded(lineage, 1, old_data.dump());
  EXPECT_EQ(from_json_text<LaterDelivery>(data).customer.id.text(), "c1");

  const Json new_data{{"order_id", old_data["order_id"]}, {"customer", {{"id", "c1"}}}};
  EXPECT_EQ(reshaped(data, shape_for(lineage, lineage[1])), new_data.dump());
  EXPECT_EQ(reshaped(new_data.dump(), shape_for(lineage, lineage[0])), old_data.dump());
}

TEST(Conversion, MovesAndPicksFieldsInsideArrays) {
  const Contract next = patched(
      "order.confirmed",
      "{'properties':{'stock':{'type':'array','x-moved-from':'/"
      "holds','items':{'required':['sku','units'],"
      "'properties':{'sku':{},'units':{'type':'integer','x-moved-from':'/holds/*/quantity'}}}}}}");
  const Verdict verdict = check_fulfilment(shipped("order.confirmed"), next);
  EXPECT_THAT(rules_of(verdict.refusals), IsEmpty());
  const std::string data = loose(
                               "{'total':1,'holds':[{'sku':'a','location':'x','quantity':2},"
                               "{'sku':'b','location':'x','quantity':3}]}")
                               .dump();
  EXPECT_EQ(reshaped(data, shape_for(shipped_contracts().at("order.confirmed"), next,
                                     std::vector<std::string>{"/stock", "/holds/*/sku"})),
            loose("{'stock':[{'sku':'a','units':2},{'sku':'b','units':3}],"
                  "'holds':[{'sku':'a'},{'sku':'b'}]}")
                .dump());
}

TEST(Conversion, IsRefusedWhereItCouldNotKeepTheSchemasPromise) {
  const auto refusals = [](const std::string& patch) {
    return rules_of(check_fulfilment(shipped("order.paid"), patched("order.paid", patch)).refusals);
  };
  EXPECT_THAT(refusals("{'properties':{'x':{'default':1}},'required':['x']}"),
              ElementsAre("REQUIRED_ATTRIBUTE_WITH_DEFAULT_ADDED #/required/x"));
  EXPECT_THAT(refusals("{'properties':{'x':{'x-moved-from':'/refund/amount'}},'required':['x']}"),
              ElementsAre("REQUIRED_ATTRIBUTE_ADDED #/required/x"));
  EXPECT_THAT(refusals("{'properties':{'x':{'x-moved-from':'/amount','type':'string'}}}"),
              ElementsAre("TYPE_CHANGED #/properties/x"));
  EXPECT_THROW(refusals("{'properties':{'x':{'x-moved-from':'/nothing'}}}"), InvalidSchema);
  EXPECT_THROW(
      refusals("{'properties':{'refund':{'properties':{'x':{'x-moved-from':'/amount'}}}}}"),
      InvalidSchema);
  EXPECT_THAT(rules_of(check_fulfilment(shipped("order.paid"),
                                        patched("order.paid", "{'properties':{'x':{}}}"))
                           .warnings),
              Contains("FIELD_NEVER_SENT /x"));
}

}  // namespace
}  // namespace ordercast::schemas

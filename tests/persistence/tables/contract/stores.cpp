#include "tests/persistence/tables/contract/store_contract.hpp"

namespace ordercast::tables::test {

INSTANTIATE_TEST_SUITE_P(Stores, StoreContract,
                         testing::Values(cassandra_under_test().nodes.empty()
                                             ? StoreKind::postgresql
                                             : StoreKind::cassandra),
                         [](const auto& store) { return std::string(name_of(store.param)); });

}  // namespace ordercast::tables::test

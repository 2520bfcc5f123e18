#pragma once

#include "tests/persistence/tables/tables_fixture.hpp"

namespace ordercast::tables::test {

// What every store must do. These tests reach a store only through TableStore.
class StoreContract : public TablesFixture, public testing::WithParamInterface<StoreKind> {
 protected:
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it chooses the store.
  void declare(TableDefinition definition) {
    definition.store = GetParam();
    TablesFixture::declare(definition);
  }
};

}  // namespace ordercast::tables::test

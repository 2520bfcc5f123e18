#include "tests/domain/rules/given_when_then.hpp"

namespace ordercast::test {
namespace {

using Item = Story<InventoryItem>;

const Location& shelf = default_location;
const Location annex("annex");

AdjustStock receive(int units, const Location& location = shelf) {
  return {mug, location, units};
}
ReserveStock reserve(int units) {
  return {mug, an_order, Quantity(units)};
}
std::vector<Hold> on_shelf(int units) {
  return {{mug, shelf, Quantity(units)}};
}
StockAdjusted adjusted(int delta, int on_hand, int reserved) {
  return {mug, shelf, delta, std::nullopt, Quantity(on_hand), Quantity(reserved)};
}

TEST(InventoryItem, IsCreatedByItsFirstAdjustment) {
  Item().when(receive(5)).then({adjusted(5, 5, 0)});
}

TEST(InventoryItem, CannotGoBelowZeroOrPastItsLimit) {
  Item().when(receive(-1)).then_refused(Refusal::on_hand_out_of_range);
  Item{receive(1, annex)}
      .when(AdjustStock{mug, shelf, Quantity::most})
      .then_refused(Refusal::on_hand_out_of_range);
}

TEST(InventoryItem, HasALimitedNumberOfLocations) {
  Item item;
  for (std::size_t i = 0; i < limits::locations_per_sku; ++i) {
    item.given(receive(1, Location(std::to_string(i))));
  }
  item.given(receive(1, Location("0"))).when(receive(1)).then_refused(Refusal::too_many_locations);
}

TEST(InventoryItem, ACountAppliesOnlyToTheLevelThatWasExpected) {
  Item{receive(10)}
      .when(CountStock{mug, shelf, Quantity(15), Quantity(9)})
      .then_refused(Refusal::on_hand_changed)
      .when(CountStock{mug, shelf, Quantity(15), Quantity(10)})
      .then({adjusted(5, 15, 0)});
}

TEST(InventoryItem, ReservesUpToWhatIsAvailableAndNoMore) {
  Item item{receive(3), reserve(1)};
  item.when(reserve(3)).then({ReservationRefused{mug, an_order, Refusal::out_of_stock}});
  EXPECT_EQ(item.standing(), Standing::unless_provisional_undone);
  item.when(reserve(2))
      .then({StockReserved{mug, shelf, an_order, Quantity(2), Quantity(3), Quantity(3)}});
  EXPECT_EQ(item.standing(), Standing::provisional);
}

TEST(InventoryItem, IsNotCreatedByAnOrderForIt) {
  Item item;
  item.when(reserve(1)).then({ReservationRefused{mug, an_order, Refusal::unknown_sku}});
  EXPECT_EQ(item.snapshot().state, nullptr);
}

TEST(InventoryItem, SplitsAReservationAcrossLocationsInOrder) {
  Item{receive(2), receive(5, annex)}
      .when(reserve(3))
      .then({StockReserved{mug, shelf, an_order, Quantity(2), Quantity(2), Quantity(2)},
             StockReserved{mug, annex, an_order, Quantity(1), Quantity(5), Quantity(1)}});
}

TEST(InventoryItem, ReleasesAndShipsWhatWasReserved) {
  Item{receive(5), reserve(3)}
      .when(ReleaseStock{mug, an_order, on_shelf(1)})
      .then({StockReleased{mug, shelf, an_order, Quantity(1), Quantity(5), Quantity(2)}})
      .when(ShipStock{mug, an_order, on_shelf(2)})
      .then(
          {StockShipped{mug, shelf, an_order, Quantity(2), Quantity(0), Quantity(3), Quantity(0)}});
  EXPECT_THROW(Item{receive(5)}.when(ReleaseStock{mug, an_order, on_shelf(1)}), InvalidValue);
}

TEST(InventoryItem, RecordsACountBelowWhatIsHeldAndSellsNothingUntilItIsMadeGood) {
  Item item{receive(5), reserve(4)};
  item.when(CountStock{mug, shelf, Quantity(1)}).then({adjusted(-4, 1, 4)});
  EXPECT_EQ(item.state().shortfall(), Quantity(3));
  item.given(receive(3, annex))
      .when(reserve(1))
      .then({ReservationRefused{mug, an_order, Refusal::out_of_stock}})
      .when(ShipStock{mug, an_order, on_shelf(4)})
      .then({StockShipped{mug, shelf, an_order, Quantity(4), Quantity(3), Quantity(0), Quantity(0),
                          Quantity(3)}});
}

TEST(InventoryItem, DrawsOnLocationsByPriority) {
  Item{receive(2), receive(5, annex), ConfigureStock{mug, {}, {annex}}}
      .when(reserve(3))
      .then({StockReserved{mug, annex, an_order, Quantity(3), Quantity(5), Quantity(3)}});
}

TEST(InventoryItem, TransfersOnlyUnitsThatNobodyHolds) {
  Item{receive(5), reserve(3)}
      .when(TransferStock{mug, shelf, annex, Quantity(3)})
      .then_refused(Refusal::too_few_to_transfer)
      .when(TransferStock{mug, shelf, annex, Quantity(2)})
      .then({StockTransferred{mug, shelf, annex, -2, {}, Quantity(3), Quantity(3)},
             StockTransferred{mug, annex, shelf, 2, {}, Quantity(2), Quantity(0)}});
}

TEST(InventoryItem, IsShortUntilUnitsAreWhereTheyAreHeld) {
  Item item{receive(2), reserve(2), receive(5, annex), receive(-1)};
  EXPECT_TRUE(item.state().is_short());
  EXPECT_FALSE(item.given(TransferStock{mug, annex, shelf, Quantity(1)}).state().is_short());
}

TEST(InventoryItem, BackordersUpToItsLimit) {
  Item item{receive(1), receive(1, annex), ConfigureStock{mug, {Quantity(2)}}};
  item.when(reserve(5))
      .then({ReservationRefused{mug, an_order, Refusal::out_of_stock}})
      .when(reserve(4))
      .then({StockReserved{mug, shelf, an_order, Quantity(3), Quantity(1), Quantity(3)},
             StockReserved{mug, annex, an_order, Quantity(1), Quantity(1), Quantity(1)}});
  EXPECT_EQ(item.state().backordered(), Quantity(2));
  EXPECT_EQ(item.state().shortfall(), Quantity(0));
}

Item with_three_shipped_ahead() {
  return {receive(0), ConfigureStock{mug, {Quantity(4)}}, reserve(3),
          ShipStock{mug, an_order, on_shelf(3)}};
}

TEST(InventoryItem, TakesUnitsShippedAheadOffTheNextDeliveries) {
  with_three_shipped_ahead()
      .when(receive(2))
      .then({StockAdjusted{mug, shelf, 2, {}, Quantity(0), Quantity(0), Quantity(1), Quantity(2)}})
      .when(receive(5))
      .then({StockAdjusted{mug, shelf, 5, {}, Quantity(4), Quantity(0), {}, Quantity(1)}})
      .when(receive(1))
      .then({adjusted(1, 5, 0)});
}

TEST(InventoryItem, TakesUnitsShippedAheadOffATransferButNotOffADeliveryElsewhere) {
  Item item = with_three_shipped_ahead();
  EXPECT_EQ(item.given(receive(5, annex)).state().on_hand(), Quantity(5));
  item.given(TransferStock{mug, annex, shelf, Quantity(4)});
  EXPECT_EQ(item.state().on_hand(), Quantity(2));
  EXPECT_EQ(item.state().shipped_ahead(), Quantity(0));
}

TEST(InventoryItem, TakesACountAsItIsWhateverWasShippedAhead) {
  with_three_shipped_ahead()
      .when(CountStock{mug, shelf, Quantity(7)})
      .then({adjusted(7, 7, 0)})
      .when(receive(1))
      .then({adjusted(1, 8, 0)});
}

TEST(InventoryItem, CountsUnitsShippedAheadAgainstItsBackorderLimit) {
  Item item = with_three_shipped_ahead();
  item.when(reserve(2)).then({ReservationRefused{mug, an_order, Refusal::out_of_stock}});
  item.given(reserve(1))
      .given(ReleaseStock{mug, an_order, on_shelf(1)})
      .given(ReturnStock{mug, an_order, Quantity(1)});
  EXPECT_EQ(item.state().shipped_ahead(), Quantity(3));
}

TEST(InventoryItem, SaysOnceThatItRanLowUntilItIsRestocked) {
  const StockRanLow low{mug, Quantity(2), Quantity(2)};
  Item{receive(3), ConfigureStock{mug, {Quantity(0), Quantity(2)}}}
      .when(receive(-1))
      .then({adjusted(-1, 2, 0), low})
      .when(receive(-1))
      .then({adjusted(-1, 1, 0)})
      .given(receive(2))
      .when(reserve(1))
      .then({StockReserved{mug, shelf, an_order, Quantity(1), Quantity(3), Quantity(1)}, low});
}

}  // namespace
}  // namespace ordercast::test

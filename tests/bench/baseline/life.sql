-- Place, pay and ship: three transactions, each under its own key.
\set sku random(1, :skus)
\set key random(1, 9000000000000000000)
select place_order(:key, 'S' || :sku) as id \gset
\set key random(1, 9000000000000000000)
select pay_order(:key, :id);
\set key random(1, 9000000000000000000)
select ship_order(:key, :id);

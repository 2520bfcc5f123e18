-- Five lines whose SKUs follow Zipf's law.
\set a random_zipfian(1, :skus, 1.001)
\set b random_zipfian(1, :skus, 1.001)
\set c random_zipfian(1, :skus, 1.001)
\set d random_zipfian(1, :skus, 1.001)
\set e random_zipfian(1, :skus, 1.001)
\set key random(1, 9000000000000000000)
select place_cart(:key, array['S' || :a, 'S' || :b, 'S' || :c, 'S' || :d, 'S' || :e]);

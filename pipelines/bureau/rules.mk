# Build the visitors of each zone by home county, which bulletins are made from, for DAY.
bureau.uses := scenic
bureau.sources = $(trips.sources)

ads_origin_d/%: dws_visitor_d/%
	$(call build,bureau/ads_origin_d.sh)

ads_origin_h/%: dws_visitor_d/%
	$(call build,bureau/ads_origin_h.sh)

ads_period_visitor_d/%: $$(call trips.period,dws_visitor_d)
	$(call build,bureau/ads_period_visitor_d.sh $*)

# Build stays, trips, visitors, nights and flows from signalling, for DAY.
trips.uses := tour
trips.sources = $(tour.sources)

# One run of tripfind writes all of these.
trips.first := dwm_trip_d/% dwm_visitor_d/% dwm_flow_d/% dwm_presence_h/% dwm_trip_revision_d/%
trips.tracked := $(trips.first) dwm_stay_d/% dim_usual_place_d/% dwm_trip_state_d/%

# The first rows, with what later days have shown.
trips.revised := dws_trip_d/% dws_visitor_d/% dws_flow_d/% ads_presence_h/%

# The names of cities, for profiles whose number_attr is a name.
trips.cities = $(eval trips.cities := $(if $(call keys,ods_ciss_base_areas dim_location_city),,empty/)dim_location_city)$(trips.cities)

$(trips.tracked): dwd_res_regn_mergelocation_msk_d/% $$(profiles) dim_date/$$(call year,$$*) \
		$$(call previous,dwm_trip_state_d) $$(trips.cities) $$(call holes,dwd_res_regn_mergelocation_msk_d)
	$(call build,trips/dwm_trip_d.sh $*,$(trips.tracked))

$(trips.revised): $(trips.first) $$(call next,$$(REVISE_DAYS),dwm_trip_revision_d)
	$(call build,trips/dws_trip_d.sh $*,$(trips.revised))

ads_visitor_d/%: dws_visitor_d/%
	$(call build,trips/ads_visitor_d.sh)

ads_visitor_profile_d/%: dws_visitor_d/% $$(profiles)
	$(call build,trips/ads_visitor_profile_d.sh)

ads_flow_d/%: dws_flow_d/%
	$(call build,trips/ads_flow_d.sh)

# $$(call trips.period,TABLE), for the tables of kept.sh. The last day of a month or a holiday reads the month
# so far, and at least ten days, for a holiday that began in the month before. Other days only keep those.
trips.period = $(if $(trips.ends_period),$(call last,$(trips.days),$1),$(call last,1,$1) $(call keep_last,$(trips.days),$1))
trips.days = $(lastword $(sort 10 $(word 3,$(subst -, ,$*))))
trips.ends_period = $(or $(engine.sampling),$(filter %-02-28 %-02-29 %-04-30 %-06-30 %-09-30 %-11-30 %-31 \
	$(call trips.holiday_ends,$(call year,$*)),$*))
trips.holiday_ends = $(or $(trips.ends.$1),$(eval trips.ends.$1 := - $(shell dimgen holidays --omit-header --year $1 \
	$${HOLIDAYS_FILE:+--holidays "$$HOLIDAYS_FILE"} 2>/dev/null | cut -f 2))$(trips.ends.$1))

# Build stays, trips, visitors, nights and flows from signalling, for DAY.
tracked := dws_trip_d dwm_stay_d dim_usual_place_d dws_visitor_d dws_flow_d ads_presence_h dwm_trip_state_d
trips.counts := ads_visitor_d ads_visitor_profile_d ads_flow_d

trips.sources = $(tour.sources)
trips.first := dwm_trip_state_d
trips.goals = $(call each,$(trips.counts),$(call cumulative,trips,$(trips.first),$(trips.sources) $(tour.first)))

# The names of cities, for profiles whose number_attr is a name.
trips.cities = $(eval trips.cities := $(if $(call keys,ods_ciss_base_areas dim_location_city),,empty/)dim_location_city)$(trips.cities)
empty/dim_location_city: ; # or else the rule dim_location_% would match it

$(tracked:=/%): dwd_res_regn_mergelocation_msk_d/% $$(profiles) dim_date/$$(call year,$$*) \
		$$(call previous,trips,dwm_trip_state_d) $$(trips.cities)
	$(call build,trips/dws_trip_d.sh $*,$(tracked:=/%))

ads_visitor_d/%: dws_visitor_d/%
	$(call build,trips/ads_visitor_d.sh)

ads_visitor_profile_d/%: dws_visitor_d/% $$(profiles)
	$(call build,trips/ads_visitor_profile_d.sh)

ads_flow_d/%: dws_flow_d/%
	$(call build,trips/ads_flow_d.sh)

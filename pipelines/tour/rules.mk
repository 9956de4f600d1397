# Build tourists and their indicators from signalling, for DAY.
tour.uses := dims
tour.tourists := dws_county_tourist_msk_d/% dws_city_tourist_msk_d/% dws_province_tourist_msk_d/%

# Other subjects may use this, and $(profiles).
tour.sources := ods_cell_event ods_oidd ods_wcdr ods_ddr ods_dpi

# The profiles of the day's month, or else of the latest month before it.
tour.profile_months = $(eval tour.profile_months := $$(call keys,ods_usertag dim_usertag_msk_m))$(tour.profile_months)
profiles = dim_usertag_msk_m/$(call latest,$(call month,$*),$(tour.profile_months))

# Likewise the stations, which only a day with cell events needs.
tour.station_months = $(eval tour.station_months := $$(call keys,ods_station dim_station_m))$(tour.station_months)
tour.event_days = $(eval tour.event_days := $$(call keys,ods_cell_event))$(tour.event_days)
tour.has_events = $(filter $*,$(tour.event_days))
tour.stations = $(if $(tour.has_events),dim_station_m/$(call latest,$(call month,$*),$(tour.station_months)))

dwd_res_regn_mergelocation_msk_d/%: $$(tour.stations) $(foreach feed,$(tour.sources),ods/$(feed)/%)
	$(call build,tour/$(if $(tour.has_events),with_cell_events.sh,dwd_res_regn_mergelocation_msk_d.sh))

dim_station_m/%: ods/ods_station/%
	$(call build,tour/dim_station_m.sh)

dim_usertag_msk_m/%: ods/ods_usertag/%
	$(call build,tour/dim_usertag_msk_m.sh)

dwm_staypoint_msk_d/%: dwd_res_regn_mergelocation_msk_d/%
	$(call build,tour/dwm_staypoint_msk_d.sh)

$(tour.tourists): dwm_staypoint_msk_d/% $$(profiles)
	$(call build,tour/dws_LEVEL_tourist_msk_d.sh,$(tour.tourists))

ads_county_tourist_d/%: dws_county_tourist_msk_d/% $$(profiles)
	$(call build,tour/ads_LEVEL_tourist_d.sh county)

ads_city_tourist_d/%: dws_city_tourist_msk_d/% $$(profiles)
	$(call build,tour/ads_LEVEL_tourist_d.sh city)

ads_province_tourist_d/%: dws_province_tourist_msk_d/% $$(profiles)
	$(call build,tour/ads_LEVEL_tourist_d.sh province)

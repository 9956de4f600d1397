# Build tourists and their indicators from signalling, for DAY.
levels := county city province
tourists := $(levels:%=dws_%_tourist_msk_d)
indicators := $(levels:%=ads_%_tourist_d)

tour.sources := ods_cell_event ods_oidd ods_wcdr ods_ddr ods_dpi
tour.first := dwd_res_regn_mergelocation_msk_d
tour.goals = $(call each,$(indicators),$(call days,$(tour.sources) $(tour.first)))

# The profiles of the day's month, or else of the latest month before it.
profile_months = $(eval profile_months := $$(call keys,ods_usertag dim_usertag_msk_m))$(profile_months)
profiles = dim_usertag_msk_m/$(call latest,$(call month,$*),$(profile_months))

# Likewise the stations, which only a day with cell events needs.
station_months = $(eval station_months := $$(call keys,ods_station dim_station_m))$(station_months)
event_days = $(eval event_days := $$(call keys,ods_cell_event))$(event_days)
has_events = $(filter $*,$(event_days))
stations = $(if $(has_events),dim_station_m/$(call latest,$(call month,$*),$(station_months)))

dwd_res_regn_mergelocation_msk_d/%: $$(stations) $(foreach feed,$(tour.sources),ods/$(feed)/%)
	$(call build,tour/$(if $(has_events),with_cell_events.sh,dwd_res_regn_mergelocation_msk_d.sh))

dim_station_m/%: ods/ods_station/%
	$(call build,tour/dim_station_m.sh)

dim_usertag_msk_m/%: ods/ods_usertag/%
	$(call build,tour/dim_usertag_msk_m.sh)

dwm_staypoint_msk_d/%: dwd_res_regn_mergelocation_msk_d/%
	$(call build,tour/dwm_staypoint_msk_d.sh)

$(tourists:=/%): dwm_staypoint_msk_d/% $$(profiles)
	$(call build,tour/dws_LEVEL_tourist_msk_d.sh,$(tourists:=/%))

ads_county_tourist_d/%: dws_county_tourist_msk_d/% $$(profiles)
	$(call build,tour/ads_LEVEL_tourist_d.sh county)

ads_city_tourist_d/%: dws_city_tourist_msk_d/% $$(profiles)
	$(call build,tour/ads_LEVEL_tourist_d.sh city)

ads_province_tourist_d/%: dws_province_tourist_msk_d/% $$(profiles)
	$(call build,tour/ads_LEVEL_tourist_d.sh province)

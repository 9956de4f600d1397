# Build tourists and their indicators from signalling, for DAY.
levels := county city province
feeds := ods_oidd ods_wcdr ods_ddr ods_dpi
tourists := $(levels:%=dws_%_tourist_msk_d)
indicators := $(levels:%=ads_%_tourist_d)

tour.sources := $(feeds)
tour.first := dwd_res_regn_mergelocation_msk_d
tour.goals = $(call each,$(indicators),$(call days,$(feeds) $(tour.first)))

# The profiles of the day's month, or else of the latest month before it.
profile_months = $(eval profile_months := $$(call keys,ods_usertag dim_usertag_msk_m))$(profile_months)
profiles = dim_usertag_msk_m/$(call latest,$(call month,$*),$(profile_months))

dwd_res_regn_mergelocation_msk_d/%: $(foreach feed,$(feeds),ods/$(feed)/%)
	$(call build,tour/dwd_res_regn_mergelocation_msk_d.sh)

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

# Build the region tables, if their source is there, and the dates of the year of DAY.
dims.regions := dim_location_province dim_location_city dim_location_county dim_location_areas

$(dims.regions): dim_location_%: ods/ods_ciss_base_areas
	$(call build,dims/dim_location_LEVEL.sh $(*:areas=town))

dim_date/%:
	$(call build,dims/dim_date.sh $*)

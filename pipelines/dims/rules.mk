# Build the region tables, if their source is there, and the dates of the year of DAY.
dim_location_%: ods/ods_ciss_base_areas
	$(call build,dims/dim_location_LEVEL.sh $(*:areas=town))

dim_date/%:
	$(call build,dims/dim_date.sh $*)

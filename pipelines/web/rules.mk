# Build the hourly shop ranking from web logs, for DAY.
dwd_web_log/%: ods/ods_web_log/%
	$(call build,web/dwd_web_log.sh)

dws_web_log/%: dwd_web_log/%
	$(call build,web/dws_web_log.sh)

ads_web_log/%: dws_web_log/%
	$(call build,web/ads_web_log.sh)

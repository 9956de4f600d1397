# Build the hourly shop ranking from web logs, for DAY.
web.sources := ods_web_log
web.first := dwd_web_log
web.goals = $(foreach day,$(call days,ods_web_log dwd_web_log),\
	$(or $(addprefix ads_web_log/,$(call keys,ods_web_log/$(day) dwd_web_log/$(day))),no_hours/$(day)))

no_hours/%: ods/ods_web_log/%
	$(require)

dwd_web_log/%: ods/ods_web_log/%
	$(call build,web/dwd_web_log.sh)

dws_web_log/%: dwd_web_log/%
	$(call build,web/dws_web_log.sh)

ads_web_log/%: dws_web_log/%
	$(call build,web/ads_web_log.sh)

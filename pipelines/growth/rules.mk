# Build active devices, retention and sales figures from the mall's tables, for DAY.
growth.uses := mall

dws_mid_activity/%: dwd_start_log/% $$(call previous,dws_mid_activity)
	$(call build,growth/dws_mid_activity.sh)

ads_uv_count/%: dws_mid_activity/%
	$(call build,growth/ads_uv_count.sh)

ads_user_retention_day_rate/%: dws_mid_activity/%
	$(call build,growth/ads_user_retention_day_rate.sh)

ads_silent_count/%: dws_mid_activity/%
	$(call build,growth/ads_silent_count.sh)

ads_wastage_count/%: dws_mid_activity/%
	$(call build,growth/ads_wastage_count.sh)

ads_continuity_uv_count/%: dws_mid_activity/%
	$(call build,growth/ads_continuity_uv_count.sh)

ads_gmv_sum_day/%: dwd_order_info/% dwd_payment_info/%
	$(call build,growth/ads_gmv_sum_day.sh $*)

ads_user_action_convert_day/%: ads_uv_count/% dws_user_action/%
	$(call build,growth/ads_user_action_convert_day.sh)

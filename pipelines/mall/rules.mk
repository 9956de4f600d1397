# Build event tables and user metrics from app logs and payments, for DAY.

# An event type is a schema, dwd_TYPE_log.schema, and nothing else.
mall.logs := $(patsubst mall/dwd_%_log.schema,%,$(sort $(wildcard mall/dwd_*_log.schema)))
mall.types := $(filter-out start base_event,$(mall.logs))
mall.events := $(foreach type,$(mall.types),dwd_$(type)_log/%)

# For the rules of other subjects.
mall.sources := ods_start_log ods_event_log ods_user_info ods_order_info ods_payment_info

dwd_start_log/%: ods/ods_start_log/%
	$(call build,mall/dwd_start_log.sh)

dwd_base_event_log/%: ods/ods_event_log/%
	$(call build,mall/dwd_base_event_log.sh)

$(mall.events): dwd_base_event_log/%
	$(call build,mall/dwd_TYPE_log.sh $(subst $() ,$(comma),$(mall.types)),$(mall.events))

dwd_user_info/%: ods/ods_user_info/%
	$(call build,mall/dwd_NAME_info.sh user)

dwd_order_info/%: ods/ods_order_info/%
	$(call build,mall/dwd_NAME_info.sh order)

dwd_payment_info/%: ods/ods_payment_info/%
	$(call build,mall/dwd_NAME_info.sh payment)

dws_user_action/%: dwd_order_info/% dwd_payment_info/% dwd_comment_log/%
	$(call build,mall/dws_user_action.sh $*)

dws_new_mid_day/%: dwd_start_log/% $$(call previous,dwm_known_mid)
	$(call build,mall/dws_new_mid_day.sh)

dwm_known_mid/%: $$(call previous,dwm_known_mid) dws_new_mid_day/%
	$(call build,mall/dwm_known_mid.sh)

dws_pay_user_detail/%: dws_user_action/% dwd_user_info/% $$(call previous,ads_user_last_pay)
	$(call build,mall/dws_pay_user_detail.sh)

ads_new_mid_count/%: dws_new_mid_day/%
	$(call build,mall/ads_new_mid_count.sh $*)

ads_pay_user_count/%: dws_pay_user_detail/%
	$(call build,mall/ads_pay_user_count.sh)

ads_pay_user_ratio/%: ads_pay_user_count/% ads_new_mid_count/% $$(call previous,ads_pay_user_ratio)
	$(call build,mall/ads_pay_user_ratio.sh)

ads_user_last_pay/%: dws_user_action/% $$(call previous,ads_user_last_pay)
	$(call build,mall/ads_user_last_pay.sh $*)

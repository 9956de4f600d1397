# Build event tables and user metrics from app logs and payments, for DAY.

# An event type is a schema, dwd_TYPE_log.schema, and nothing else.
event_types := $(filter-out start base_event,$(patsubst mall/dwd_%_log.schema,%,$(sort $(wildcard mall/dwd_*_log.schema))))
events := $(event_types:%=dwd_%_log)
mall.cumulative := dws_new_mid_day dws_pay_user_detail ads_pay_user_ratio ads_user_last_pay

mall.sources := ods_start_log ods_event_log ods_user_info ods_order_info ods_payment_info
mall.first := dwd_start_log
mall.goals = $(call each,$(mall.cumulative),$(call cumulative,mall,$(mall.cumulative),$(mall.sources) $(mall.first)))

dwd_start_log/%: ods/ods_start_log/%
	$(call build,mall/dwd_start_log.sh)

dwd_base_event_log/%: ods/ods_event_log/%
	$(call build,mall/dwd_base_event_log.sh)

$(events:=/%): dwd_base_event_log/%
	$(call build,mall/dwd_TYPE_log.sh $(subst $() ,$(comma),$(event_types)),$(events:=/%))

dwd_user_info/%: ods/ods_user_info/%
	$(call build,mall/dwd_NAME_info.sh user)

dwd_order_info/%: ods/ods_order_info/%
	$(call build,mall/dwd_NAME_info.sh order)

dwd_payment_info/%: ods/ods_payment_info/%
	$(call build,mall/dwd_NAME_info.sh payment)

dws_user_action/%: dwd_order_info/% dwd_payment_info/% dwd_comment_log/%
	$(call build,mall/dws_user_action.sh $*)

dws_new_mid_day/%: dwd_start_log/% $$(call history,mall,dws_new_mid_day)
	$(call build,mall/dws_new_mid_day.sh)

dws_pay_user_detail/%: dws_user_action/% dwd_user_info/% $$(call previous,mall,ads_user_last_pay)
	$(call build,mall/dws_pay_user_detail.sh)

ads_new_mid_count/%: dws_new_mid_day/%
	$(call build,mall/ads_new_mid_count.sh $*)

ads_pay_user_count/%: dws_pay_user_detail/%
	$(call build,mall/ads_pay_user_count.sh)

ads_pay_user_ratio/%: ads_pay_user_count/% ads_new_mid_count/% $$(call previous,mall,ads_pay_user_ratio)
	$(call build,mall/ads_pay_user_ratio.sh)

ads_user_last_pay/%: dws_user_action/% $$(call previous,mall,ads_user_last_pay)
	$(call build,mall/ads_user_last_pay.sh $*)

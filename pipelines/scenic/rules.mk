# Build the visitors of the scenic areas in SCENIC_AREAS from signalling, for DAY.
scenic.uses := trips
scenic.needs := SCENIC_AREAS
scenic.sources = $(tour.sources)
scenic.areas := dim_scenic_d dim_scenic_cell_d

$(scenic.areas:=/%): dwd_res_regn_mergelocation_msk_d/% dim_usual_place_d/%
	$(call build,scenic/dim_scenic_d.sh,$(scenic.areas:=/%))

dwm_scenic_run_d/%: dwd_res_regn_mergelocation_msk_d/% dim_usual_place_d/% dim_scenic_cell_d/%
	$(call build,scenic/dwm_scenic_run_d.sh)

dwm_scenic_visit_d/%: $$(call last,2,dwm_scenic_run_d)
	$(call build,scenic/dwm_scenic_visit_d.sh)

dws_scenic_visitor_d/%: dim_scenic_d/% dim_usual_place_d/% dws_visitor_d/% \
		$$(call last,28,dwm_scenic_visit_d)
	$(call build,scenic/dws_scenic_visitor_d.sh)

ads_scenic_d/%: dim_scenic_d/% dws_scenic_visitor_d/%
	$(call build,scenic/ads_scenic_d.sh)

ads_scenic_h/%: dim_scenic_d/% dws_scenic_visitor_d/% dwm_scenic_visit_d/%
	$(call build,scenic/ads_scenic_h.sh)

ads_scenic_period_d/%: $$(call trips.period,dws_scenic_visitor_d)
	$(call build,scenic/ads_scenic_period_d.sh $*)

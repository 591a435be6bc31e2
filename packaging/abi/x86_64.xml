<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libtenet.so.0.1'>
  <elf-function-symbols>
    <elf-symbol name='tn_action_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_behaviour' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_blank_layer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_bridge' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_cache' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_decisions' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_handler' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_hooks' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_kit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_kit_helpers' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_lua_function' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_scripts' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_sensor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_state_handler' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_system' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_add_world' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_advance_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_alive' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_asset_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_atan2' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_axis_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_axis_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_bake' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_being_aspect' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_being_in_role_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_being_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_being_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_being_of_token' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_binding_at' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_call_lua' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_change_scene' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_check_scripts' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_claims' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_column_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_cos' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_counterpart_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_describe_game' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_describe_setup' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_describe_tile' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_dump' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_edit_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_edit_resource_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_editor_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_editor_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_emit_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_evaluate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_exp' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_explain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_fail_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_action' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_axis' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_being' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_concept' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_difference' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_entity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_rare_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_scene' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_find_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_first_child_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_fit_knowledge' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_grant_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_grant_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_has_package' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_has_unwritten_edits' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_hash' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_held' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_inspector_address' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_inspector_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_inspector_log' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_inspector_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_inspector_tracer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_is_edit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_is_exclusive' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_is_pack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_is_replaying' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_items_of_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_join_next_edit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_kit_packages' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_knowledge_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_known_items' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_known_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_lens_for' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_lens_of_key_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_listen' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_live_cell' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_live_layer_at' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_live_layer_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_ln' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_load_pack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_locate_field' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_log_nowhere' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_log_to' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_look_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_lua_fail' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_lua_reader' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_lua_return' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_lua_scratch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_lua_test_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_make_list' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_make_query' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_make_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_next_in' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_next_request' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_next_sibling_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_output_to' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_pace_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_parent_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_poll_inspector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_post_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_pow' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_pressed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_previous_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_print_diagnostic' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_publish_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_push_action' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_push_axis' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_push_failure' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_push_movement' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_random_for' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_random_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_reach_slowly_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_reader' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_record_edit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_refuse_setup' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_released' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_reload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_replay_edit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_resource_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_resource_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_restore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_revoke_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_revoke_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_run_edit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_run_lua' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_run_lua_test' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_runtime_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_runtime_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_save_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_scene_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_scene_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_scripts_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_scripts_new' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_sees' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_send_diagnostic' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_set_cell' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_set_pace' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_set_parent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_setup_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_setup_new_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_signals_by_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_sin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_single_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_snapshot_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_snapshot_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_spawn' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_spawn_order_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_spawn_with' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_start_recording' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_start_replay' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_status_code' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_suspend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_suspended' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_take_snapshot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_text_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_tick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_ticks_in' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_tile_cell' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_tile_layer_at' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_tile_layer_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_unknown_struct_' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_unlisten' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_use_store' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_write_content' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_write_outputs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_write_pack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_write_recording' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_write_recording_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_write_schedule' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_write_screenshot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='tn_writer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='screenshot.c' language='LANG_C11'>
    <class-decl name='tn_screenshot_desc' size-in-bits='384' is-struct='yes' visibility='default' id='6c92171c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='height' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='allocator' type-id='d41bfbd0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='log' type-id='42041057' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_screenshot_desc' type-id='6c92171c' id='c4d9004d'/>
    <qualified-type-def type-id='f3977f09' const='yes' id='2913cf79'/>
    <pointer-type-def type-id='2913cf79' size-in-bits='64' id='fd2f5fa9'/>
    <qualified-type-def type-id='c4d9004d' const='yes' id='a3e0585d'/>
    <pointer-type-def type-id='a3e0585d' size-in-bits='64' id='712b4355'/>
    <class-decl name='tn_runtime' is-struct='yes' visibility='default' is-declaration-only='yes' id='529f37e4'/>
    <function-decl name='tn_write_screenshot' mangled-name='tn_write_screenshot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_write_screenshot'>
      <parameter type-id='fd2f5fa9' name='runtime'/>
      <parameter type-id='712b4355' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='helpers.c' language='LANG_C11'>
    <typedef-decl name='tn_scripts' type-id='312dfe80' id='8794d339'/>
    <pointer-type-def type-id='8794d339' size-in-bits='64' id='69367ee6'/>
    <class-decl name='tn_scripts' is-struct='yes' visibility='default' is-declaration-only='yes' id='312dfe80'/>
    <function-decl name='tn_add_kit_helpers' mangled-name='tn_add_kit_helpers' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_kit_helpers'>
      <parameter type-id='69367ee6' name='scripts'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='kit.c' language='LANG_C11'>
    <class-decl name='tn_kit_desc' size-in-bits='16' is-struct='yes' visibility='default' id='77f0e92c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='all_pairs' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='no_avx2' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_kit_desc' type-id='77f0e92c' id='257a9e23'/>
    <typedef-decl name='tn_setup' type-id='2ea70a6d' id='163ea448'/>
    <qualified-type-def type-id='257a9e23' const='yes' id='3781cd33'/>
    <pointer-type-def type-id='3781cd33' size-in-bits='64' id='7a55de5b'/>
    <pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
    <pointer-type-def type-id='163ea448' size-in-bits='64' id='12d0553d'/>
    <class-decl name='tn_setup' is-struct='yes' visibility='default' is-declaration-only='yes' id='2ea70a6d'/>
    <function-decl name='tn_kit_packages' mangled-name='tn_kit_packages' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_kit_packages'>
      <parameter type-id='7292109c' name='count'/>
      <return type-id='cda507b9'/>
    </function-decl>
    <function-decl name='tn_add_kit' mangled-name='tn_add_kit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_kit'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='7a55de5b' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='tiles.c' language='LANG_C11'>
    <class-decl name='tn_tile_layer' size-in-bits='384' is-struct='yes' visibility='default' id='1a7cbcba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='first_column' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='first_row' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='columns' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='rows' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cell_width' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='cell_height' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tint' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='visible' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='360'>
        <var-decl name='solid' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='368'>
        <var-decl name='above' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_tile_layer' type-id='1a7cbcba' id='eb1b61e1'/>
    <qualified-type-def type-id='eb1b61e1' const='yes' id='13f09551'/>
    <pointer-type-def type-id='13f09551' size-in-bits='64' id='debb50a1'/>
    <class-decl name='tn_knowledge' is-struct='yes' visibility='default' is-declaration-only='yes' id='e0dee5c4'/>
    <function-decl name='tn_live_layer_count' mangled-name='tn_live_layer_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_live_layer_count'>
      <parameter type-id='e145644d' name='step'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='tn_live_layer_at' mangled-name='tn_live_layer_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_live_layer_at'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='95e97e5e' name='layer'/>
      <return type-id='eb1b61e1'/>
    </function-decl>
    <function-decl name='tn_live_cell' mangled-name='tn_live_cell' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_live_cell'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='95e97e5e' name='layer'/>
      <parameter type-id='95e97e5e' name='column'/>
      <parameter type-id='95e97e5e' name='row'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='tn_set_cell' mangled-name='tn_set_cell' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_set_cell'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='95e97e5e' name='layer'/>
      <parameter type-id='95e97e5e' name='column'/>
      <parameter type-id='95e97e5e' name='row'/>
      <parameter type-id='8f92235e' name='cell'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_blank_layer' mangled-name='tn_add_blank_layer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_blank_layer'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='debb50a1' name='desc'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='walls.c' language='LANG_C11'>
    <class-decl name='tn_spot' size-in-bits='64' is-struct='yes' visibility='default' id='82b6e8a8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_spot' type-id='82b6e8a8' id='260df2cf'/>
    <function-decl name='tn_sees' mangled-name='tn_sees' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_sees'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='260df2cf' name='from'/>
      <parameter type-id='260df2cf' name='to'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='ways.c' language='LANG_C11'>
    <qualified-type-def type-id='260df2cf' const='yes' id='8fd25edf'/>
    <pointer-type-def type-id='8fd25edf' size-in-bits='64' id='5d2b7baf'/>
    <pointer-type-def type-id='5d2b7baf' size-in-bits='64' id='3073725f'/>
    <function-decl name='tn_find_path' mangled-name='tn_find_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_path'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='260df2cf' name='from'/>
      <parameter type-id='260df2cf' name='to'/>
      <parameter type-id='3073725f' name='points'/>
      <return type-id='95e97e5e'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='bake.c' language='LANG_C11'>
    <pointer-type-def type-id='16d26215' size-in-bits='64' id='0d717f42'/>
    <function-decl name='tn_bake' mangled-name='tn_bake' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_bake'>
      <parameter type-id='fbbc1398' name='desc'/>
      <return type-id='0d717f42'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='content.c' language='LANG_C11'>
    <function-decl name='tn_write_content' mangled-name='tn_write_content' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_write_content'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='0a09aefa' name='output'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='outputs.c' language='LANG_C11'>
    <class-decl name='tn_outputs_desc' size-in-bits='384' is-struct='yes' visibility='default' id='8ad4c8da'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pack' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='header' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='prefix' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='editor_files' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='log' type-id='42041057' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_outputs_desc' type-id='8ad4c8da' id='53c92c7d'/>
    <qualified-type-def type-id='53c92c7d' const='yes' id='1f71db6d'/>
    <pointer-type-def type-id='1f71db6d' size-in-bits='64' id='c73c30c5'/>
    <function-decl name='tn_write_outputs' mangled-name='tn_write_outputs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_write_outputs'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='c73c30c5' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='buffer.c' language='LANG_C11'>
    <typedef-decl name='FILE' type-id='ec1ed955' id='aa12d1ba'/>
    <pointer-type-def type-id='aa12d1ba' size-in-bits='64' id='822cd80b'/>
    <function-decl name='tn_output_to' mangled-name='tn_output_to' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_output_to'>
      <parameter type-id='822cd80b' name='stream'/>
      <return type-id='0a09aefa'/>
    </function-decl>
    <class-decl name='_IO_FILE' is-struct='yes' visibility='default' is-declaration-only='yes' id='ec1ed955'/>
  </abi-instr>
  <abi-instr address-size='64' path='exponential.c' language='LANG_C11'>
    <function-decl name='tn_exp' mangled-name='tn_exp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_exp'>
      <parameter type-id='a0eb0f08' name='power'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='tn_ln' mangled-name='tn_ln' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_ln'>
      <parameter type-id='a0eb0f08' name='number'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='tn_pow' mangled-name='tn_pow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_pow'>
      <parameter type-id='a0eb0f08' name='base'/>
      <parameter type-id='a0eb0f08' name='power'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='report.c' language='LANG_C11'>
    <function-decl name='tn_status_code' mangled-name='tn_status_code' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_status_code'>
      <parameter type-id='dd213461' name='status'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='tn_log_nowhere' mangled-name='tn_log_nowhere' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_log_nowhere'>
      <return type-id='42041057'/>
    </function-decl>
    <function-decl name='tn_send_diagnostic' mangled-name='tn_send_diagnostic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_send_diagnostic'>
      <parameter type-id='42041057' name='log'/>
      <parameter type-id='41b69d32' name='diagnostic'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_print_diagnostic' mangled-name='tn_print_diagnostic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_print_diagnostic'>
      <parameter type-id='41b69d32' name='diagnostic'/>
      <parameter type-id='0a09aefa' name='output'/>
      <parameter type-id='c894953d' name='colour'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_log_to' mangled-name='tn_log_to' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_log_to'>
      <parameter type-id='822cd80b' name='stream'/>
      <return type-id='42041057'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='trigonometry.c' language='LANG_C11'>
    <function-decl name='tn_sin' mangled-name='tn_sin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_sin'>
      <parameter type-id='a0eb0f08' name='radians'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='tn_cos' mangled-name='tn_cos' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_cos'>
      <parameter type-id='a0eb0f08' name='radians'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='tn_atan2' mangled-name='tn_atan2' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_atan2'>
      <parameter type-id='a0eb0f08' name='y'/>
      <parameter type-id='a0eb0f08' name='x'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='evaluate.c' language='LANG_C11'>
    <class-decl name='tn_reading' size-in-bits='64' is-struct='yes' visibility='default' id='afc151d4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='source' type-id='1dc83952' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='value' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_reading' type-id='afc151d4' id='77bd9a5d'/>
    <qualified-type-def type-id='77bd9a5d' const='yes' id='ea0704cd'/>
    <pointer-type-def type-id='ea0704cd' size-in-bits='64' id='500cb7a5'/>
    <function-decl name='tn_evaluate' mangled-name='tn_evaluate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_evaluate'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='1dc83952' name='state'/>
      <parameter type-id='500cb7a5' name='readings'/>
      <parameter type-id='95e97e5e' name='count'/>
      <return type-id='1dc83952'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='explain.c' language='LANG_C11'>
    <enum-decl name='tn_explanation_format' id='5ad29684'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_EXPLANATION_TEXT' value='0'/>
      <enumerator name='TN_EXPLANATION_JSON' value='1'/>
    </enum-decl>
    <typedef-decl name='tn_explanation_format' type-id='5ad29684' id='631fa8a8'/>
    <function-decl name='tn_explain' mangled-name='tn_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_explain'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='54e478f0' name='agent'/>
      <parameter type-id='631fa8a8' name='format'/>
      <parameter type-id='0a09aefa' name='output'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='setup.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='b6943e2f' size-in-bits='1024' id='7b91beaa'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <enum-decl name='tn_field_type' id='8cfed79e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_NUMBER' value='0'/>
      <enumerator name='TN_INTEGER' value='1'/>
      <enumerator name='TN_FLAG' value='2'/>
      <enumerator name='TN_TEXT' value='3'/>
      <enumerator name='TN_VECTOR' value='4'/>
      <enumerator name='TN_WORD' value='5'/>
      <enumerator name='TN_REF' value='6'/>
      <enumerator name='TN_ENTITY' value='7'/>
      <enumerator name='TN_ASSET' value='8'/>
      <enumerator name='TN_LIST' value='9'/>
      <enumerator name='TN_BOUNDED' value='10'/>
      <enumerator name='TN_RECORD' value='11'/>
    </enum-decl>
    <enum-decl name='tn_shape_kind' id='8de5c10f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_ASPECT' value='0'/>
      <enumerator name='TN_COMPONENT' value='1'/>
      <enumerator name='TN_RESOURCE' value='2'/>
      <enumerator name='TN_SIGNAL' value='3'/>
      <enumerator name='TN_EVENT' value='4'/>
      <enumerator name='TN_ITEM' value='5'/>
    </enum-decl>
    <class-decl name='tn_field' size-in-bits='320' is-struct='yes' visibility='default' id='77b7c45c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='046c08f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='detail' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='item' type-id='b6943e30' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_sensor_desc' size-in-bits='1280' is-struct='yes' visibility='default' id='9dd2b42e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='read' type-id='8e8490bf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reads' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='main_thread' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_state_handler_desc' size-in-bits='256' is-struct='yes' visibility='default' id='66e9edae'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='behaviour' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='on_enter' type-id='598b61e9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='on_exit' type-id='598b61e9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_type' size-in-bits='256' is-struct='yes' visibility='default' id='96f6bbf8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='710bb93b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='alignment' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fields' type-id='b2954849' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_types' size-in-bits='1024' is-struct='yes' visibility='default' id='31693bd1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='items' type-id='7b91beaa' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_field' type-id='77b7c45c' id='78832f49'/>
    <typedef-decl name='tn_field_type' type-id='8cfed79e' id='046c08f2'/>
    <typedef-decl name='tn_sensor_desc' type-id='9dd2b42e' id='a7372f53'/>
    <typedef-decl name='tn_shape_kind' type-id='8de5c10f' id='710bb93b'/>
    <typedef-decl name='tn_state_callback' type-id='23b85217' id='1a18d286'/>
    <typedef-decl name='tn_state_handler_desc' type-id='66e9edae' id='a7d05b65'/>
    <typedef-decl name='tn_type' type-id='96f6bbf8' id='41d636cf'/>
    <typedef-decl name='tn_types' type-id='31693bd1' id='603829f4'/>
    <qualified-type-def type-id='78832f49' const='yes' id='f1122819'/>
    <pointer-type-def type-id='f1122819' size-in-bits='64' id='b2954849'/>
    <qualified-type-def type-id='a7372f53' const='yes' id='030960c3'/>
    <pointer-type-def type-id='030960c3' size-in-bits='64' id='b0c38ecb'/>
    <qualified-type-def type-id='a7d05b65' const='yes' id='76f58035'/>
    <pointer-type-def type-id='76f58035' size-in-bits='64' id='6378b0cd'/>
    <qualified-type-def type-id='96f6bbf8' const='yes' id='8bea225f'/>
    <qualified-type-def type-id='41d636cf' const='yes' id='8bea2260'/>
    <pointer-type-def type-id='8bea225f' size-in-bits='64' id='b6943e30'/>
    <pointer-type-def type-id='8bea2260' size-in-bits='64' id='b6943e2f'/>
    <pointer-type-def type-id='769d2c53' size-in-bits='64' id='8e8490bf'/>
    <pointer-type-def type-id='1a18d286' size-in-bits='64' id='598b61e9'/>
    <class-decl name='tn_setup' is-struct='yes' visibility='default' is-declaration-only='yes' id='2ea70a6e'/>
    <function-decl name='tn_add_decisions' mangled-name='tn_add_decisions' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_decisions'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='80f4b756' name='world'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_sensor' mangled-name='tn_add_sensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_sensor'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='b0c38ecb' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_state_handler' mangled-name='tn_add_state_handler' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_state_handler'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='6378b0cd' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-type size-in-bits='64' id='769d2c53'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='54e478f0'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='a6c45d85'/>
    </function-type>
    <function-type size-in-bits='64' id='23b85217'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='54e478f0'/>
      <parameter type-id='1dc83952'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='editor.c' language='LANG_C11'>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <class-decl name='tn_directory_' size-in-bits='65664' is-struct='yes' visibility='default' id='c4e7a4e4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='records' type-id='5d6479ae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='record_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='columns' type-id='28f925ba' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_editor_desc' size-in-bits='384' is-struct='yes' visibility='default' id='68ab2d03'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='runtime' type-id='8ff60735' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='content' type-id='fbbc1398' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cell_at' type-id='2f8cf519' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='set_cell' type-id='8838a162' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='allocator' type-id='d41bfbd0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_outbox_' size-in-bits='256' is-struct='yes' visibility='default' id='4df230c6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='cf536864' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='used' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='at' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='limit' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_passes_' size-in-bits='65536' is-struct='yes' visibility='default' id='7d270a7e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='reading' type-id='e7530dc2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32768'>
        <var-decl name='writing' type-id='e7530dc2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_step' size-in-bits='640' is-struct='yes' visibility='default' id='2f947c92'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='knowledge' type-id='cac5d63d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tick' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='dt' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='directory_' type-id='fdf22a7b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='passes_' type-id='9fb5a1bf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='outbox_' type-id='1236149b' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='tn_editor_desc' type-id='68ab2d03' id='a7f7bffa'/>
    <typedef-decl name='tn_knowledge' type-id='e0dee5c5' id='16d26215'/>
    <typedef-decl name='tn_outbox_' type-id='4df230c6' id='1236149b'/>
    <typedef-decl name='tn_step' type-id='2f947c92' id='79305ee5'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='32768' id='e7530dc2'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <array-type-def dimensions='1' type-id='63e171df' size-in-bits='65536' id='28f925ba'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <qualified-type-def type-id='c4e7a4e4' const='yes' id='6edc6453'/>
    <pointer-type-def type-id='6edc6453' size-in-bits='64' id='fdf22a7b'/>
    <qualified-type-def type-id='448f9c2a' const='yes' id='17e26e9a'/>
    <pointer-type-def type-id='17e26e9a' size-in-bits='64' id='49743f10'/>
    <qualified-type-def type-id='a7f7bffa' const='yes' id='3c43980a'/>
    <pointer-type-def type-id='3c43980a' size-in-bits='64' id='fe687a60'/>
    <qualified-type-def type-id='16d26215' const='yes' id='80dceac5'/>
    <pointer-type-def type-id='80dceac5' size-in-bits='64' id='cac5d63d'/>
    <qualified-type-def type-id='7d270a7e' const='yes' id='0d53aa8f'/>
    <pointer-type-def type-id='0d53aa8f' size-in-bits='64' id='9fb5a1bf'/>
    <qualified-type-def type-id='79305ee5' const='yes' id='e3942eb5'/>
    <pointer-type-def type-id='e3942eb5' size-in-bits='64' id='e145644d'/>
    <pointer-type-def type-id='79305ee5' size-in-bits='64' id='e3df8030'/>
    <pointer-type-def type-id='b430d548' size-in-bits='64' id='8838a162'/>
    <pointer-type-def type-id='f351d775' size-in-bits='64' id='2f8cf519'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='002ac4a6' size-in-bits='64' id='cf536864'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <function-decl name='tn_editor_new' mangled-name='tn_editor_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_editor_new'>
      <parameter type-id='fe687a60' name='desc'/>
      <return type-id='343a6541'/>
    </function-decl>
    <function-decl name='tn_editor_free' mangled-name='tn_editor_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_editor_free'>
      <parameter type-id='343a6541' name='editor'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_join_next_edit' mangled-name='tn_join_next_edit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_join_next_edit'>
      <parameter type-id='343a6541' name='editor'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_has_unwritten_edits' mangled-name='tn_has_unwritten_edits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_has_unwritten_edits'>
      <parameter type-id='49743f10' name='editor'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_is_edit' mangled-name='tn_is_edit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_is_edit'>
      <parameter type-id='80f4b756' name='line'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_run_edit' mangled-name='tn_run_edit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_run_edit'>
      <parameter type-id='343a6541' name='editor'/>
      <parameter type-id='80f4b756' name='line'/>
      <parameter type-id='0a09aefa' name='output'/>
      <parameter type-id='42041057' name='log'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_replay_edit' mangled-name='tn_replay_edit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_replay_edit'>
      <parameter type-id='343a6541' name='editor'/>
      <parameter type-id='80f4b756' name='line'/>
      <return type-id='c894953d'/>
    </function-decl>
    <class-decl name='tn_knowledge' is-struct='yes' visibility='default' is-declaration-only='yes' id='e0dee5c5'/>
    <function-type size-in-bits='64' id='b430d548'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='dd213461'/>
    </function-type>
    <function-type size-in-bits='64' id='f351d775'>
      <parameter type-id='e145644d'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='8f92235e'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='assembly.c' language='LANG_C11'>
    <function-decl name='tn_runtime_new' mangled-name='tn_runtime_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_runtime_new'>
      <parameter type-id='12d0553d' name='setup'/>
      <return type-id='68a4c6b2'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='batches.c' language='LANG_C11'>
    <class-decl name='tn_batch' size-in-bits='512' is-struct='yes' visibility='default' id='c36621c8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='dt' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='source_' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='row_' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='is_last_' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='slots_' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='only_' type-id='54e478f0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='columns_' type-id='7acd98a2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='step_' type-id='e145644d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='query_' type-id='3c6ab445' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_query' size-in-bits='3200' is-struct='yes' visibility='default' id='d6cc3094'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='keys_' type-id='0f2640e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3072'>
        <var-decl name='role_' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3136'>
        <var-decl name='counts_' type-id='d3490169' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='tn_batch' type-id='c36621c8' id='e407b969'/>
    <typedef-decl name='tn_query' type-id='d6cc3094' id='90a7cf5d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='3072' id='0f2640e8'>
      <subrange length='48' type-id='f0981eeb' id='8f6d2a81'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='24' id='d3490169'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <qualified-type-def type-id='e407b969' const='yes' id='cab4cfd9'/>
    <pointer-type-def type-id='cab4cfd9' size-in-bits='64' id='0da35b89'/>
    <qualified-type-def type-id='d6cc3094' const='yes' id='0f8979ed'/>
    <qualified-type-def type-id='90a7cf5d' const='yes' id='0f8979ee'/>
    <pointer-type-def type-id='0f8979ed' size-in-bits='64' id='3c6ab445'/>
    <pointer-type-def type-id='0f8979ee' size-in-bits='64' id='3c6ab446'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='e407b969' size-in-bits='64' id='2f8fafae'/>
    <qualified-type-def type-id='eaa32e2f' const='yes' id='83be723c'/>
    <pointer-type-def type-id='83be723c' size-in-bits='64' id='7acd98a2'/>
    <function-decl name='tn_advance_' mangled-name='tn_advance_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_advance_'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='2f8fafae' name='batch'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_next_in' mangled-name='tn_next_in' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_next_in'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='3c6ab446' name='query'/>
      <parameter type-id='2f8fafae' name='batch'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_column_' mangled-name='tn_column_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_column_'>
      <parameter type-id='0da35b89' name='batch'/>
      <parameter type-id='9c313c2d' name='key'/>
      <parameter type-id='95e97e5e' name='right'/>
      <parameter type-id='b59d7dce' name='size'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='bridges.c' language='LANG_C11'>
    <function-decl name='tn_counterpart_of' mangled-name='tn_counterpart_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_counterpart_of'>
      <parameter type-id='e145644d' name='source'/>
      <parameter type-id='54e478f0' name='entity'/>
      <return type-id='54e478f0'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='components.c' language='LANG_C11'>
    <class-decl name='tn_shape' size-in-bits='32' is-struct='yes' visibility='default' id='92cb6da5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_shape' type-id='92cb6da5' id='08150900'/>
    <function-decl name='tn_unknown_struct_' mangled-name='tn_unknown_struct_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_unknown_struct_'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='08150900'/>
    </function-decl>
    <function-decl name='tn_reach_slowly_' mangled-name='tn_reach_slowly_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_reach_slowly_'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <parameter type-id='9c313c2d' name='key'/>
      <parameter type-id='95e97e5e' name='right'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_look_by_shape' mangled-name='tn_look_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_look_by_shape'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <parameter type-id='08150900' name='shape'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_edit_by_shape' mangled-name='tn_edit_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_edit_by_shape'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <parameter type-id='08150900' name='shape'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_previous_by_shape' mangled-name='tn_previous_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_previous_by_shape'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <parameter type-id='08150900' name='shape'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_grant_by_shape' mangled-name='tn_grant_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_grant_by_shape'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <parameter type-id='08150900' name='shape'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_revoke_by_shape' mangled-name='tn_revoke_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_revoke_by_shape'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <parameter type-id='08150900' name='shape'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_grant_' mangled-name='tn_grant_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_grant_'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <parameter type-id='9c313c2d' name='key'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_revoke_' mangled-name='tn_revoke_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_revoke_'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <parameter type-id='9c313c2d' name='key'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_resource_' mangled-name='tn_resource_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_resource_'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='9c313c2d' name='key'/>
      <parameter type-id='95e97e5e' name='right'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_resource_by_shape' mangled-name='tn_resource_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_resource_by_shape'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='08150900' name='shape'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_edit_resource_by_shape' mangled-name='tn_edit_resource_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_edit_resource_by_shape'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='08150900' name='shape'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='contexts.c' language='LANG_C11'>
    <function-decl name='tn_fail_step' mangled-name='tn_fail_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_fail_step'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='dd213461' name='status'/>
      <parameter type-id='80f4b756' name='message'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_is_exclusive' mangled-name='tn_is_exclusive' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_is_exclusive'>
      <parameter type-id='e145644d' name='step'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='declarations.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='80f4b756' size-in-bits='512' id='31fa0500'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <enum-decl name='tn_group' id='6fa03de2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_FIXED_UPDATE' value='0'/>
      <enumerator name='TN_PRE_FRAME' value='1'/>
      <enumerator name='TN_GAMEPLAY' value='2'/>
      <enumerator name='TN_POST_FRAME' value='3'/>
    </enum-decl>
    <enum-decl name='tn_system_kind' id='2fd77a3d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_ANY_KIND' value='0'/>
      <enumerator name='TN_CLOCKWORK' value='1'/>
      <enumerator name='TN_INJECTION' value='2'/>
      <enumerator name='TN_DECISION' value='3'/>
      <enumerator name='TN_RESOLUTION' value='4'/>
      <enumerator name='TN_MEASUREMENT' value='5'/>
    </enum-decl>
    <class-decl name='tn_behaviour_desc' size-in-bits='384' is-struct='yes' visibility='default' id='fcd73dfd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='being' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='on_spawn' type-id='a871498f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='on_update' type-id='a871498f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='on_late_update' type-id='a871498f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='on_destroy' type-id='a871498f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_bridge_desc' size-in-bits='10816' is-struct='yes' visibility='default' id='1877c91f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sentence' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='from' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='to' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='run' type-id='cb9aa778' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reads' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='previous' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='consumes' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3456'>
        <var-decl name='writes' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4480'>
        <var-decl name='publishes' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5504'>
        <var-decl name='reads_all' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5568'>
        <var-decl name='query' type-id='e75354a7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8704'>
        <var-decl name='being' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8768'>
        <var-decl name='grants' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9792'>
        <var-decl name='forwards' type-id='603829f4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_cache_desc' size-in-bits='1472' is-struct='yes' visibility='default' id='16a7761a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='b6943e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='world' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reset' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='release' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='follows' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='gained' type-id='3d212634' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='lost' type-id='3d212634' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_handler_desc' size-in-bits='320' is-struct='yes' visibility='default' id='5cb5a554'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='message' type-id='b6943e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='behaviour' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='world' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='run' type-id='e97d8c93' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_hooks_desc' size-in-bits='1600' is-struct='yes' visibility='default' id='b3d7991c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='world' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='previous' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='before_step' type-id='f1eb0faf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='on_start' type-id='36dc5fa9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='on_scene' type-id='98532808' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='on_update' type-id='36dc5fa9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='before_waves' type-id='36dc5fa9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='on_late_update' type-id='36dc5fa9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='release' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_query_desc' size-in-bits='3136' is-struct='yes' visibility='default' id='5f035efc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='with' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='without' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='optional' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3072'>
        <var-decl name='role' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_scene' size-in-bits='32' is-struct='yes' visibility='default' id='18166d98'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_state_desc' size-in-bits='448' is-struct='yes' visibility='default' id='7fa1564f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='hash' type-id='caa804f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='snapshot' type-id='3b889f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='restore' type-id='2e7aff00' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='save' type-id='4e7ebddf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='load' type-id='e8ff6b77' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_store_desc' size-in-bits='576' is-struct='yes' visibility='default' id='5771e90b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='spawn' type-id='5efbe7a2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='destroy' type-id='76794904' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='look' type-id='31cebbb0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='grant' type-id='f7171592' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='revoke' type-id='c8001a80' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='next' type-id='73b5a776' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='copy_out' type-id='189d90e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='copy_in' type-id='ad1921a0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_store_query' size-in-bits='320' is-struct='yes' visibility='default' id='78f0b096'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='with' type-id='b238278e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='without' type-id='b238278e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='optional' type-id='b238278e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='with_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='without_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='optional_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_system_desc' size-in-bits='9280' is-struct='yes' visibility='default' id='21880f4b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='sentence' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kind' type-id='cce8fac1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='world' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='run' type-id='36dc5fa9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reads' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='writes' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='previous' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3456'>
        <var-decl name='publishes' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4480'>
        <var-decl name='consumes' type-id='603829f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5504'>
        <var-decl name='after' type-id='31fa0500' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6016'>
        <var-decl name='query' type-id='e75354a7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9152'>
        <var-decl name='spawns' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9160'>
        <var-decl name='destroys' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9168'>
        <var-decl name='reparents' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9176'>
        <var-decl name='ordered' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9184'>
        <var-decl name='exclusive' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9192'>
        <var-decl name='main_thread' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9200'>
        <var-decl name='parallel' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='9216'>
        <var-decl name='share_size' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_world_desc' size-in-bits='128' is-struct='yes' visibility='default' id='a87f6cfc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='group' type-id='5a71955e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='presentation' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='sparse' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_behaviour_desc' type-id='fcd73dfd' id='26346582'/>
    <typedef-decl name='tn_bridge_desc' type-id='1877c91f' id='c4586ac6'/>
    <typedef-decl name='tn_cache_desc' type-id='16a7761a' id='71b6b4dd'/>
    <typedef-decl name='tn_entity_callback' type-id='bd03f199' id='a01a9fee'/>
    <typedef-decl name='tn_group' type-id='6fa03de2' id='5a71955e'/>
    <typedef-decl name='tn_handler_desc' type-id='5cb5a554' id='10ad776b'/>
    <typedef-decl name='tn_hooks_desc' type-id='b3d7991c' id='74858503'/>
    <typedef-decl name='tn_message_callback' type-id='19ab607d' id='73d3d0d4'/>
    <typedef-decl name='tn_query_desc' type-id='5f035efc' id='e75354a7'/>
    <typedef-decl name='tn_scene' type-id='18166d98' id='117157b5'/>
    <typedef-decl name='tn_state_desc' type-id='7fa1564f' id='2d06b6a0'/>
    <typedef-decl name='tn_store_desc' type-id='5771e90b' id='fa4bab78'/>
    <typedef-decl name='tn_store_query' type-id='78f0b096' id='f2d1bbdb'/>
    <typedef-decl name='tn_system_desc' type-id='21880f4b' id='8982a546'/>
    <typedef-decl name='tn_system_kind' type-id='2fd77a3d' id='cce8fac1'/>
    <typedef-decl name='tn_world_desc' type-id='a87f6cfc' id='af14422f'/>
    <pointer-type-def type-id='84e1bd8e' size-in-bits='64' id='189d90e8'/>
    <pointer-type-def type-id='2fa85918' size-in-bits='64' id='5efbe7a2'/>
    <qualified-type-def type-id='26346582' const='yes' id='fca483d2'/>
    <pointer-type-def type-id='fca483d2' size-in-bits='64' id='aefbbf68'/>
    <qualified-type-def type-id='c4586ac6' const='yes' id='626f7376'/>
    <pointer-type-def type-id='626f7376' size-in-bits='64' id='517299d4'/>
    <qualified-type-def type-id='71b6b4dd' const='yes' id='5197de0d'/>
    <pointer-type-def type-id='5197de0d' size-in-bits='64' id='9912b765'/>
    <qualified-type-def type-id='10ad776b' const='yes' id='2451a43b'/>
    <pointer-type-def type-id='2451a43b' size-in-bits='64' id='3d8546c3'/>
    <qualified-type-def type-id='74858503' const='yes' id='fd62ef13'/>
    <pointer-type-def type-id='fd62ef13' size-in-bits='64' id='1bbe96bb'/>
    <qualified-type-def type-id='08150900' const='yes' id='5309aad0'/>
    <pointer-type-def type-id='5309aad0' size-in-bits='64' id='b238278e'/>
    <qualified-type-def type-id='2d06b6a0' const='yes' id='634075b0'/>
    <pointer-type-def type-id='634075b0' size-in-bits='64' id='d879216e'/>
    <qualified-type-def type-id='fa4bab78' const='yes' id='79bca508'/>
    <pointer-type-def type-id='79bca508' size-in-bits='64' id='c5f7f486'/>
    <qualified-type-def type-id='f2d1bbdb' const='yes' id='766df6eb'/>
    <pointer-type-def type-id='766df6eb' size-in-bits='64' id='301b71d3'/>
    <qualified-type-def type-id='8982a546' const='yes' id='f863ad56'/>
    <pointer-type-def type-id='f863ad56' size-in-bits='64' id='80ea1a34'/>
    <qualified-type-def type-id='af14422f' const='yes' id='e417269f'/>
    <pointer-type-def type-id='e417269f' size-in-bits='64' id='c571eeef'/>
    <pointer-type-def type-id='a6798dcc' size-in-bits='64' id='f75a6112'/>
    <pointer-type-def type-id='24ffd81c' size-in-bits='64' id='73b5a776'/>
    <pointer-type-def type-id='a01a9fee' size-in-bits='64' id='a871498f'/>
    <pointer-type-def type-id='73d3d0d4' size-in-bits='64' id='e97d8c93'/>
    <pointer-type-def type-id='1e7fe9d3' size-in-bits='64' id='4e7ebddf'/>
    <pointer-type-def type-id='c46412b3' size-in-bits='64' id='e8ff6b77'/>
    <pointer-type-def type-id='278d62b6' size-in-bits='64' id='3b889f08'/>
    <pointer-type-def type-id='840e5526' size-in-bits='64' id='2e7aff00'/>
    <pointer-type-def type-id='2ea97d28' size-in-bits='64' id='caa804f2'/>
    <pointer-type-def type-id='189d2345' size-in-bits='64' id='36dc5fa9'/>
    <pointer-type-def type-id='8758697e' size-in-bits='64' id='cb9aa778'/>
    <pointer-type-def type-id='2b9a2afe' size-in-bits='64' id='98532808'/>
    <pointer-type-def type-id='7b5ced03' size-in-bits='64' id='f1eb0faf'/>
    <pointer-type-def type-id='62abffda' size-in-bits='64' id='3d212634'/>
    <pointer-type-def type-id='609191f2' size-in-bits='64' id='76794904'/>
    <pointer-type-def type-id='6fdb1d56' size-in-bits='64' id='c8001a80'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <pointer-type-def type-id='ae0eba9e' size-in-bits='64' id='31cebbb0'/>
    <pointer-type-def type-id='216bcb78' size-in-bits='64' id='f7171592'/>
    <function-decl name='tn_add_world' mangled-name='tn_add_world' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_world'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='c571eeef' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_use_store' mangled-name='tn_use_store' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_use_store'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='80f4b756' name='world'/>
      <parameter type-id='c5f7f486' name='store'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_system' mangled-name='tn_add_system' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_system'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='80ea1a34' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_cache' mangled-name='tn_add_cache' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_cache'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='9912b765' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_bridge' mangled-name='tn_add_bridge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_bridge'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='517299d4' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_behaviour' mangled-name='tn_add_behaviour' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_behaviour'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='aefbbf68' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_handler' mangled-name='tn_add_handler' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_handler'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='3d8546c3' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_hooks' mangled-name='tn_add_hooks' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_hooks'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='1bbe96bb' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_add_state' mangled-name='tn_add_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_state'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='d879216e' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-type size-in-bits='64' id='84e1bd8e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='0a09aefa'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='2fa85918'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='278d62b6'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='0a09aefa'/>
      <return type-id='dd213461'/>
    </function-type>
    <function-type size-in-bits='64' id='1e7fe9d3'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e3df8030'/>
      <parameter type-id='0a09aefa'/>
      <return type-id='dd213461'/>
    </function-type>
    <function-type size-in-bits='64' id='c46412b3'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e3df8030'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='c894953d'/>
      <return type-id='dd213461'/>
    </function-type>
    <function-type size-in-bits='64' id='840e5526'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='dd213461'/>
    </function-type>
    <function-type size-in-bits='64' id='24ffd81c'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='301b71d3'/>
      <parameter type-id='90421557'/>
      <parameter type-id='f75a6112'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='2ea97d28'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='7b5ced03'>
      <parameter type-id='9da381c4'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='189d2345'>
      <parameter type-id='e3df8030'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='bd03f199'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='54e478f0'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='19ab607d'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='54e478f0'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='2b9a2afe'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='117157b5'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='8758697e'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='e3df8030'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='62abffda'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='54e478f0'/>
      <parameter type-id='08150900'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='609191f2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6fdb1d56'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='08150900'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ae0eba9e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='08150900'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='216bcb78'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='08150900'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='0a27ccae'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='input.c' language='LANG_C11'>
    <enum-decl name='tn_failure' id='ea74f98b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_SAVE_FAILED' value='0'/>
      <enumerator name='TN_LOAD_FAILED' value='1'/>
    </enum-decl>
    <class-decl name='tn_action' size-in-bits='32' is-struct='yes' visibility='default' id='873d49ca'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_axis' size-in-bits='32' is-struct='yes' visibility='default' id='7aa4e071'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_action' type-id='873d49ca' id='044b554d'/>
    <typedef-decl name='tn_axis' type-id='7aa4e071' id='e1ac1aa2'/>
    <typedef-decl name='tn_failure' type-id='ea74f98b' id='6886d5cf'/>
    <function-decl name='tn_push_action' mangled-name='tn_push_action' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_push_action'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='95e97e5e' name='player'/>
      <parameter type-id='044b554d' name='action'/>
      <parameter type-id='c894953d' name='down'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_push_axis' mangled-name='tn_push_axis' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_push_axis'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='95e97e5e' name='player'/>
      <parameter type-id='e1ac1aa2' name='axis'/>
      <parameter type-id='a6c45d85' name='value'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_push_movement' mangled-name='tn_push_movement' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_push_movement'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='95e97e5e' name='player'/>
      <parameter type-id='e1ac1aa2' name='axis'/>
      <parameter type-id='a6c45d85' name='distance'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_push_failure' mangled-name='tn_push_failure' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_push_failure'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='6886d5cf' name='kind'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_held' mangled-name='tn_held' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_held'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='95e97e5e' name='player'/>
      <parameter type-id='044b554d' name='action'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_pressed' mangled-name='tn_pressed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_pressed'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='95e97e5e' name='player'/>
      <parameter type-id='044b554d' name='action'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_released' mangled-name='tn_released' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_released'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='95e97e5e' name='player'/>
      <parameter type-id='044b554d' name='action'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_axis_value' mangled-name='tn_axis_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_axis_value'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='95e97e5e' name='player'/>
      <parameter type-id='e1ac1aa2' name='axis'/>
      <return type-id='a6c45d85'/>
    </function-decl>
    <function-decl name='tn_find_action' mangled-name='tn_find_action' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_action'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='044b554d'/>
    </function-decl>
    <function-decl name='tn_find_axis' mangled-name='tn_find_axis' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_axis'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='e1ac1aa2'/>
    </function-decl>
    <function-decl name='tn_action_name' mangled-name='tn_action_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_action_name'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='044b554d' name='action'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='tn_axis_name' mangled-name='tn_axis_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_axis_name'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='e1ac1aa2' name='axis'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lifetimes.c' language='LANG_C11'>
    <class-decl name='tn_override' size-in-bits='128' is-struct='yes' visibility='default' id='7ad8ecc0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='shape' type-id='08150900' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_spawn_desc' size-in-bits='1216' is-struct='yes' visibility='default' id='11f5def1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='being' type-id='1dc83952' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='parent' type-id='54e478f0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='overrides' type-id='341e1b5a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='entities' type-id='0521072b' visibility='default'/>
      </data-member>
    </class-decl>
    <array-type-def dimensions='1' type-id='820e6b07' size-in-bits='1024' id='341e1b5a'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <typedef-decl name='tn_override' type-id='7ad8ecc0' id='820e6b07'/>
    <typedef-decl name='tn_spawn_desc' type-id='11f5def1' id='ed9c78a2'/>
    <qualified-type-def type-id='ed9c78a2' const='yes' id='41788c32'/>
    <pointer-type-def type-id='41788c32' size-in-bits='64' id='28c489c8'/>
    <pointer-type-def type-id='54e478f0' size-in-bits='64' id='0521072b'/>
    <function-decl name='tn_spawn_with' mangled-name='tn_spawn_with' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_spawn_with'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='28c489c8' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_spawn' mangled-name='tn_spawn' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_spawn'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='1dc83952' name='being'/>
      <return type-id='54e478f0'/>
    </function-decl>
    <function-decl name='tn_destroy' mangled-name='tn_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_destroy'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_alive' mangled-name='tn_alive' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_alive'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_being_of' mangled-name='tn_being_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_being_of'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <return type-id='1dc83952'/>
    </function-decl>
    <function-decl name='tn_spawn_order_of' mangled-name='tn_spawn_order_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_spawn_order_of'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='tn_find_entity' mangled-name='tn_find_entity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_entity'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='54e478f0'/>
    </function-decl>
    <function-decl name='tn_set_parent' mangled-name='tn_set_parent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_set_parent'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='54e478f0' name='child'/>
      <parameter type-id='54e478f0' name='parent'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_parent_of' mangled-name='tn_parent_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_parent_of'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='54e478f0' name='child'/>
      <return type-id='54e478f0'/>
    </function-decl>
    <function-decl name='tn_first_child_of' mangled-name='tn_first_child_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_first_child_of'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='54e478f0' name='parent'/>
      <return type-id='54e478f0'/>
    </function-decl>
    <function-decl name='tn_next_sibling_of' mangled-name='tn_next_sibling_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_next_sibling_of'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='54e478f0' name='child'/>
      <return type-id='54e478f0'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='messages.c' language='LANG_C11'>
    <class-decl name='tn_listener' size-in-bits='64' is-struct='yes' visibility='default' id='efc667e8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_listener_desc' size-in-bits='256' is-struct='yes' visibility='default' id='e945d350'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='event' type-id='08150900' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='owner' type-id='54e478f0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='run' type-id='e97d8c93' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_listener' type-id='efc667e8' id='d40f8617'/>
    <typedef-decl name='tn_listener_desc' type-id='e945d350' id='97cc8b09'/>
    <qualified-type-def type-id='97cc8b09' const='yes' id='338dceb9'/>
    <pointer-type-def type-id='338dceb9' size-in-bits='64' id='bb3c3169'/>
    <function-decl name='tn_publish_by_shape' mangled-name='tn_publish_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_publish_by_shape'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='08150900' name='signal'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_signals_by_shape' mangled-name='tn_signals_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_signals_by_shape'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='08150900' name='signal'/>
      <parameter type-id='7292109c' name='count'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_emit_by_shape' mangled-name='tn_emit_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_emit_by_shape'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='08150900' name='event'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_post_by_shape' mangled-name='tn_post_by_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_post_by_shape'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='08150900' name='event'/>
      <parameter type-id='eaa32e2f' name='value'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_listen' mangled-name='tn_listen' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_listen'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='bb3c3169' name='desc'/>
      <return type-id='d40f8617'/>
    </function-decl>
    <function-decl name='tn_unlisten' mangled-name='tn_unlisten' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_unlisten'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='d40f8617' name='listener'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='queries.c' language='LANG_C11'>
    <qualified-type-def type-id='e75354a7' const='yes' id='ca54b697'/>
    <pointer-type-def type-id='ca54b697' size-in-bits='64' id='405bab87'/>
    <pointer-type-def type-id='90a7cf5d' size-in-bits='64' id='432fe2e2'/>
    <function-decl name='tn_make_query' mangled-name='tn_make_query' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_make_query'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='405bab87' name='desc'/>
      <parameter type-id='42041057' name='log'/>
      <parameter type-id='432fe2e2' name='query'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='runtime.c' language='LANG_C11'>
    <function-decl name='tn_runtime_free' mangled-name='tn_runtime_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_runtime_free'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_reader' mangled-name='tn_reader' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_reader'>
      <parameter type-id='fd2f5fa9' name='runtime'/>
      <parameter type-id='80f4b756' name='world'/>
      <return type-id='e145644d'/>
    </function-decl>
    <function-decl name='tn_writer' mangled-name='tn_writer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_writer'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='80f4b756' name='world'/>
      <return type-id='e3df8030'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='scenes.c' language='LANG_C11'>
    <function-decl name='tn_change_scene' mangled-name='tn_change_scene' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_change_scene'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='117157b5' name='scene'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_scene_of' mangled-name='tn_scene_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_scene_of'>
      <parameter type-id='e145644d' name='step'/>
      <return type-id='117157b5'/>
    </function-decl>
    <function-decl name='tn_suspend' mangled-name='tn_suspend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_suspend'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='c894953d' name='suspended'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_suspended' mangled-name='tn_suspended' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_suspended'>
      <parameter type-id='e145644d' name='step'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='schedule_text.c' language='LANG_C11'>
    <enum-decl name='tn_schedule_format' id='b9942460'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_SCHEDULE_TEXT' value='0'/>
      <enumerator name='TN_SCHEDULE_JSON' value='1'/>
      <enumerator name='TN_SCHEDULE_DOT' value='2'/>
    </enum-decl>
    <typedef-decl name='tn_schedule_format' type-id='b9942460' id='f69eb0b4'/>
    <function-decl name='tn_write_schedule' mangled-name='tn_write_schedule' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_write_schedule'>
      <parameter type-id='fd2f5fa9' name='runtime'/>
      <parameter type-id='f69eb0b4' name='format'/>
      <parameter type-id='0a09aefa' name='output'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='setup.c' language='LANG_C11'>
    <class-decl name='tn_contract' size-in-bits='256' is-struct='yes' visibility='default' id='1a367dc2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='types' type-id='61e848a2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='beings' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='being_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_setup_desc' size-in-bits='960' is-struct='yes' visibility='default' id='f46d4817'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='knowledge' type-id='cac5d63d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='contract' type-id='aa7360f1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='tick_rate' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='scene' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='omit_presentation' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='threads' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pool' type-id='8f3f71e1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='always_thread' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='allocator' type-id='d41bfbd0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='log' type-id='42041057' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='tracer' type-id='fcea8fa2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_task_pool' size-in-bits='128' is-struct='yes' visibility='default' id='5aecabe4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='4218c45b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_contract' type-id='1a367dc2' id='caae28f1'/>
    <typedef-decl name='tn_setup_desc' type-id='f46d4817' id='960c8e70'/>
    <typedef-decl name='tn_task_pool' type-id='5aecabe4' id='8f3f71e1'/>
    <qualified-type-def type-id='caae28f1' const='yes' id='d177b5c1'/>
    <pointer-type-def type-id='d177b5c1' size-in-bits='64' id='aa7360f1'/>
    <qualified-type-def type-id='163ea448' const='yes' id='bd0a6058'/>
    <pointer-type-def type-id='bd0a6058' size-in-bits='64' id='0955d376'/>
    <qualified-type-def type-id='960c8e70' const='yes' id='adc25160'/>
    <pointer-type-def type-id='adc25160' size-in-bits='64' id='d2e5f77e'/>
    <qualified-type-def type-id='b6943e2f' const='yes' id='c7a7023c'/>
    <pointer-type-def type-id='c7a7023c' size-in-bits='64' id='61e848a2'/>
    <pointer-type-def type-id='2922fb19' size-in-bits='64' id='1ed1e4cd'/>
    <pointer-type-def type-id='7d4978bf' size-in-bits='64' id='4218c45b'/>
    <function-decl name='tn_refuse_setup' mangled-name='tn_refuse_setup' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_refuse_setup'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='dd213461' name='status'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_setup_new_' mangled-name='tn_setup_new_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_setup_new_'>
      <parameter type-id='95e97e5e' name='major'/>
      <parameter type-id='95e97e5e' name='minor'/>
      <parameter type-id='d2e5f77e' name='desc'/>
      <return type-id='12d0553d'/>
    </function-decl>
    <function-decl name='tn_setup_free' mangled-name='tn_setup_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_setup_free'>
      <parameter type-id='12d0553d' name='setup'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_describe_setup' mangled-name='tn_describe_setup' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_describe_setup'>
      <parameter type-id='0955d376' name='setup'/>
      <return type-id='d2e5f77e'/>
    </function-decl>
    <function-type size-in-bits='64' id='2922fb19'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7d4978bf'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='1ed1e4cd'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='tick.c' language='LANG_C11'>
    <class-decl name='tn_frame' size-in-bits='256' is-struct='yes' visibility='default' id='87bc889d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='status' type-id='dd213461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='ticks' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fraction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='dropped_seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='dead_commands' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_pace' size-in-bits='320' is-struct='yes' visibility='default' id='cb77948f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='paused' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='time_scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='most_ticks' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='last_tick' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='unseen' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_frame' type-id='87bc889d' id='2c04fe7c'/>
    <typedef-decl name='tn_pace' type-id='cb77948f' id='ab905c88'/>
    <function-decl name='tn_tick' mangled-name='tn_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_tick'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='a0eb0f08' name='seconds'/>
      <return type-id='2c04fe7c'/>
    </function-decl>
    <function-decl name='tn_single_step' mangled-name='tn_single_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_single_step'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <return type-id='2c04fe7c'/>
    </function-decl>
    <function-decl name='tn_pace_of' mangled-name='tn_pace_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_pace_of'>
      <parameter type-id='fd2f5fa9' name='runtime'/>
      <return type-id='ab905c88'/>
    </function-decl>
    <function-decl name='tn_set_pace' mangled-name='tn_set_pace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_set_pace'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='ab905c88' name='pace'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_ticks_in' mangled-name='tn_ticks_in' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_ticks_in'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='a0eb0f08' name='seconds'/>
      <return type-id='9da381c4'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='values.c' language='LANG_C11'>
    <class-decl name='tn_list' size-in-bits='32' is-struct='yes' visibility='default' id='8e0d5e78'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_random' size-in-bits='64' is-struct='yes' visibility='default' id='d04c7d77'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='state' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_text' size-in-bits='32' is-struct='yes' visibility='default' id='8eef40c7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_list' type-id='8e0d5e78' id='7dd5fe1f'/>
    <typedef-decl name='tn_random' type-id='d04c7d77' id='67434dd8'/>
    <typedef-decl name='tn_text' type-id='8eef40c7' id='19d59ab0'/>
    <pointer-type-def type-id='67434dd8' size-in-bits='64' id='344f15bf'/>
    <function-decl name='tn_text_of' mangled-name='tn_text_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_text_of'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='19d59ab0' name='text'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='tn_items_of_' mangled-name='tn_items_of_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_items_of_'>
      <parameter type-id='e145644d' name='step'/>
      <parameter type-id='7dd5fe1f' name='list'/>
      <parameter type-id='b59d7dce' name='item_size'/>
      <parameter type-id='7292109c' name='count'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_make_text' mangled-name='tn_make_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_make_text'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='80f4b756' name='text'/>
      <return type-id='19d59ab0'/>
    </function-decl>
    <function-decl name='tn_make_list' mangled-name='tn_make_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_make_list'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='eaa32e2f' name='items'/>
      <parameter type-id='b59d7dce' name='item_size'/>
      <parameter type-id='95e97e5e' name='count'/>
      <return type-id='7dd5fe1f'/>
    </function-decl>
    <function-decl name='tn_random_of' mangled-name='tn_random_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_random_of'>
      <parameter type-id='e3df8030' name='step'/>
      <return type-id='344f15bf'/>
    </function-decl>
    <function-decl name='tn_random_for' mangled-name='tn_random_for' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_random_for'>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='54e478f0' name='entity'/>
      <return type-id='67434dd8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='dump.c' language='LANG_C11'>
    <function-decl name='tn_dump' mangled-name='tn_dump' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_dump'>
      <parameter type-id='fd2f5fa9' name='runtime'/>
      <parameter type-id='0a09aefa' name='output'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='hash.c' language='LANG_C11'>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <function-decl name='tn_hash' mangled-name='tn_hash' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_hash'>
      <parameter type-id='fd2f5fa9' name='runtime'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='tn_find_difference' mangled-name='tn_find_difference' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_difference'>
      <parameter type-id='fd2f5fa9' name='one'/>
      <parameter type-id='fd2f5fa9' name='other'/>
      <parameter type-id='26a90f95' name='place'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='load.c' language='LANG_C11'>
    <class-decl name='tn_load_desc' size-in-bits='256' is-struct='yes' visibility='default' id='db39ed74'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='drop_missing' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_load_desc' type-id='db39ed74' id='daf68841'/>
    <qualified-type-def type-id='daf68841' const='yes' id='3a683591'/>
    <pointer-type-def type-id='3a683591' size-in-bits='64' id='ad0c9561'/>
    <function-decl name='tn_load' mangled-name='tn_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_load'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='ad0c9561' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='recording.c' language='LANG_C11'>
    <function-decl name='tn_start_recording' mangled-name='tn_start_recording' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_start_recording'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_record_edit' mangled-name='tn_record_edit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_record_edit'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='80f4b756' name='edit'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_write_recording' mangled-name='tn_write_recording' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_write_recording'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='0a09aefa' name='output'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_write_recording_file' mangled-name='tn_write_recording_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_write_recording_file'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='80f4b756' name='path'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='reload.c' language='LANG_C11'>
    <pointer-type-def type-id='68a4c6b2' size-in-bits='64' id='5364a148'/>
    <function-decl name='tn_reload' mangled-name='tn_reload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_reload'>
      <parameter type-id='5364a148' name='runtime'/>
      <parameter type-id='12d0553d' name='setup'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='replay.c' language='LANG_C11'>
    <class-decl name='tn_replay_desc' size-in-bits='384' is-struct='yes' visibility='default' id='73548dc1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='recording' type-id='daf68841' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='edit' type-id='8102f025' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_replay_desc' type-id='73548dc1' id='d8a57668'/>
    <qualified-type-def type-id='d8a57668' const='yes' id='33a6cd98'/>
    <pointer-type-def type-id='33a6cd98' size-in-bits='64' id='0195cf36'/>
    <pointer-type-def type-id='fda39aa9' size-in-bits='64' id='8102f025'/>
    <function-decl name='tn_start_replay' mangled-name='tn_start_replay' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_start_replay'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='0195cf36' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_is_replaying' mangled-name='tn_is_replaying' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_is_replaying'>
      <parameter type-id='fd2f5fa9' name='runtime'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='save.c' language='LANG_C11'>
    <function-decl name='tn_save' mangled-name='tn_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_save'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='0a09aefa' name='output'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_save_file' mangled-name='tn_save_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_save_file'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='80f4b756' name='path'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='snapshot.c' language='LANG_C11'>
    <typedef-decl name='tn_snapshot' type-id='80aa0984' id='9a66b86f'/>
    <qualified-type-def type-id='9a66b86f' const='yes' id='2334b85f'/>
    <pointer-type-def type-id='2334b85f' size-in-bits='64' id='e0fe602f'/>
    <pointer-type-def type-id='9a66b86f' size-in-bits='64' id='087eaa42'/>
    <pointer-type-def type-id='087eaa42' size-in-bits='64' id='c76641b8'/>
    <class-decl name='tn_snapshot' is-struct='yes' visibility='default' is-declaration-only='yes' id='80aa0984'/>
    <function-decl name='tn_take_snapshot' mangled-name='tn_take_snapshot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_take_snapshot'>
      <parameter type-id='fd2f5fa9' name='runtime'/>
      <parameter type-id='c76641b8' name='snapshot'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_restore' mangled-name='tn_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_restore'>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='e0fe602f' name='snapshot'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_snapshot_size' mangled-name='tn_snapshot_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_snapshot_size'>
      <parameter type-id='e0fe602f' name='snapshot'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='tn_snapshot_free' mangled-name='tn_snapshot_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_snapshot_free'>
      <parameter type-id='087eaa42' name='snapshot'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='listening.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <enum-decl name='tn_severity' id='6ad7a80c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_ERROR' value='0'/>
      <enumerator name='TN_WARNING' value='1'/>
    </enum-decl>
    <enum-decl name='tn_status' id='74021b1d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_OK' value='0'/>
      <enumerator name='TN_OUT_OF_MEMORY' value='1'/>
      <enumerator name='TN_BAD_ARGUMENT' value='2'/>
      <enumerator name='TN_PAST_LIMIT' value='3'/>
      <enumerator name='TN_CANNOT_READ' value='4'/>
      <enumerator name='TN_CANNOT_WRITE' value='5'/>
      <enumerator name='TN_UNKNOWN_NAME' value='6'/>
      <enumerator name='TN_DUPLICATE_NAME' value='7'/>
      <enumerator name='TN_CYCLE' value='8'/>
      <enumerator name='TN_SYNTAX' value='9'/>
      <enumerator name='TN_ENCODING' value='10'/>
      <enumerator name='TN_UNKNOWN_FORMAT' value='11'/>
      <enumerator name='TN_DUPLICATE_KEY' value='12'/>
      <enumerator name='TN_UNKNOWN_KEY' value='13'/>
      <enumerator name='TN_MISSING_KEY' value='14'/>
      <enumerator name='TN_UNKNOWN_FIELD' value='15'/>
      <enumerator name='TN_MISSING_FIELD' value='16'/>
      <enumerator name='TN_WRONG_TYPE' value='17'/>
      <enumerator name='TN_OUT_OF_RANGE' value='18'/>
      <enumerator name='TN_AMBIGUOUS_VALUE' value='19'/>
      <enumerator name='TN_WRONG_ROLE' value='20'/>
      <enumerator name='TN_ABSTRACT_BEING' value='21'/>
      <enumerator name='TN_BAD_NAME' value='22'/>
      <enumerator name='TN_NAME_SPELLING' value='23'/>
      <enumerator name='TN_SIMILAR_NAMES' value='24'/>
      <enumerator name='TN_INFERENCE_CONFLICT' value='25'/>
      <enumerator name='TN_BAD_OPERATOR' value='26'/>
      <enumerator name='TN_PATCH_CONFLICT' value='27'/>
      <enumerator name='TN_MISSING_PACKAGE' value='28'/>
      <enumerator name='TN_PACKAGE_VERSION' value='29'/>
      <enumerator name='TN_MISSING_DEPENDENCY' value='30'/>
      <enumerator name='TN_MISSING_ASSET' value='31'/>
      <enumerator name='TN_OUTSIDE_PACKAGE' value='32'/>
      <enumerator name='TN_BAD_MAP' value='33'/>
      <enumerator name='TN_UNSUPPORTED_MAP' value='34'/>
      <enumerator name='TN_UNKNOWN_CLASS' value='35'/>
      <enumerator name='TN_DAMAGED_FILE' value='36'/>
      <enumerator name='TN_LATER_FORMAT' value='37'/>
      <enumerator name='TN_PACK_IS_FINAL' value='38'/>
      <enumerator name='TN_NAME_CLASH' value='39'/>
      <enumerator name='TN_INFERRED_INTEGER' value='40'/>
      <enumerator name='TN_STRUCT_MISMATCH' value='41'/>
      <enumerator name='TN_VERSION_MISMATCH' value='42'/>
      <enumerator name='TN_UNDECLARED_ACCESS' value='43'/>
      <enumerator name='TN_READ_ONLY' value='44'/>
      <enumerator name='TN_STALE_HANDLE' value='45'/>
      <enumerator name='TN_FOREIGN_HANDLE' value='46'/>
      <enumerator name='TN_WRONG_PLACE' value='47'/>
      <enumerator name='TN_WRONG_KIND' value='48'/>
      <enumerator name='TN_NO_PROVIDER' value='49'/>
      <enumerator name='TN_SCRIPT_ERROR' value='50'/>
      <enumerator name='TN_SCRIPT_OVERRAN' value='51'/>
      <enumerator name='TN_UNKNOWN_CALLBACK' value='52'/>
      <enumerator name='TN_SEQUENCE_LOST' value='53'/>
      <enumerator name='TN_UNSAVED_VALUE' value='54'/>
      <enumerator name='TN_TEST_FAILED' value='55'/>
      <enumerator name='TN_NO_PLACE' value='56'/>
      <enumerator name='TN_DIVERGED' value='57'/>
      <enumerator name='TN_NO_DISPLAY' value='58'/>
      <enumerator name='TN_HOST_FAILURE' value='59'/>
      <enumerator name='TN_UNKNOWN_BINDING' value='60'/>
      <enumerator name='TN_BAD_ASSET' value='61'/>
      <enumerator name='TN_STATUS_COUNT' value='62'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='tn_diagnostic' size-in-bits='448' is-struct='yes' visibility='default' id='aaba9e9f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='severity' type-id='526ec448' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='status' type-id='dd213461' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='message' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='line' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='column' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='width' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='source_line' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='source_line_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_log' size-in-bits='128' is-struct='yes' visibility='default' id='e44b7632'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='report' type-id='1414b351' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_timing' size-in-bits='384' is-struct='yes' visibility='default' id='ab502e7a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='world' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tick' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='thread' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='start' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='end' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_tracer' size-in-bits='128' is-struct='yes' visibility='default' id='45503591'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='record' type-id='e9aba766' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='tn_diagnostic' type-id='aaba9e9f' id='bf2da7bc'/>
    <typedef-decl name='tn_inspector' type-id='21d63079' id='28991588'/>
    <typedef-decl name='tn_log' type-id='e44b7632' id='42041057'/>
    <typedef-decl name='tn_severity' type-id='6ad7a80c' id='526ec448'/>
    <typedef-decl name='tn_status' type-id='74021b1d' id='dd213461'/>
    <typedef-decl name='tn_timing' type-id='ab502e7a' id='57dbc6b1'/>
    <typedef-decl name='tn_tracer' type-id='45503591' id='fcea8fa2'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='bf2da7bc' const='yes' id='6fca756c'/>
    <pointer-type-def type-id='6fca756c' size-in-bits='64' id='41b69d32'/>
    <qualified-type-def type-id='57dbc6b1' const='yes' id='76ef7981'/>
    <pointer-type-def type-id='76ef7981' size-in-bits='64' id='e5fc8831'/>
    <pointer-type-def type-id='28991588' size-in-bits='64' id='76720bd1'/>
    <pointer-type-def type-id='28fbc935' size-in-bits='64' id='1414b351'/>
    <pointer-type-def type-id='e6110874' size-in-bits='64' id='e9aba766'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='tn_inspector' is-struct='yes' visibility='default' is-declaration-only='yes' id='21d63079'/>
    <function-decl name='tn_inspector_log' mangled-name='tn_inspector_log' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_inspector_log'>
      <parameter type-id='76720bd1' name='inspector'/>
      <return type-id='42041057'/>
    </function-decl>
    <function-decl name='tn_inspector_tracer' mangled-name='tn_inspector_tracer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_inspector_tracer'>
      <parameter type-id='76720bd1' name='inspector'/>
      <return type-id='fcea8fa2'/>
    </function-decl>
    <function-type size-in-bits='64' id='28fbc935'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='41b69d32'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e6110874'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='e5fc8831'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='server.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <class-decl name='tn_allocator' size-in-bits='128' is-struct='yes' visibility='default' id='f79df815'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='resize' type-id='0d3caf00' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_bake_desc' size-in-bits='1216' is-struct='yes' visibility='default' id='33f43cd7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='paths' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='files' type-id='666abc33' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='file_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='builtins' type-id='cda507b9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='builtin_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='sets' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='set_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='readers' type-id='23694767' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='reader_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='why' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='why_output' type-id='0a09aefa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='progress' type-id='7b517fe8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='allocator' type-id='d41bfbd0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='log' type-id='42041057' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_builtin_package' size-in-bits='192' is-struct='yes' visibility='default' id='02105a90'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='files' type-id='666abc33' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='file_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_inspector_desc' size-in-bits='896' is-struct='yes' visibility='default' id='ebf1e313'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='runtime' type-id='8ff60735' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='port' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='content' type-id='fbbc1398' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='editor' type-id='343a6541' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='timeline' type-id='5ade080c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='allocator' type-id='d41bfbd0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='log' type-id='42041057' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='tracer' type-id='fcea8fa2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_memory_file' size-in-bits='192' is-struct='yes' visibility='default' id='a28b8732'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_output' size-in-bits='128' is-struct='yes' visibility='default' id='986dd8bd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='write' type-id='ad1921a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_progress' size-in-bits='128' is-struct='yes' visibility='default' id='b72143d3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='report' type-id='88a972dd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_timeline' size-in-bits='256' is-struct='yes' visibility='default' id='1acf6d53'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='step' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reach' type-id='b9b212f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rewind' type-id='1ed1e4ce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_allocator' type-id='f79df815' id='d41bfbd0'/>
    <typedef-decl name='tn_bake_desc' type-id='33f43cd7' id='0dfb89d2'/>
    <typedef-decl name='tn_builtin_package' type-id='02105a90' id='699fe119'/>
    <typedef-decl name='tn_editor' type-id='d5af6c89' id='448f9c2a'/>
    <typedef-decl name='tn_format_reader' type-id='9b5594af' id='33ea4c3e'/>
    <typedef-decl name='tn_inspector_desc' type-id='ebf1e313' id='500647b0'/>
    <typedef-decl name='tn_memory_file' type-id='a28b8732' id='6a06849b'/>
    <typedef-decl name='tn_output' type-id='986dd8bd' id='0a09aefa'/>
    <typedef-decl name='tn_progress' type-id='b72143d3' id='7b517fe8'/>
    <typedef-decl name='tn_runtime' type-id='529f37e5' id='f3977f09'/>
    <typedef-decl name='tn_timeline' type-id='1acf6d53' id='5ade080c'/>
    <pointer-type-def type-id='0a27ccae' size-in-bits='64' id='ad1921a0'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='0dfb89d2' const='yes' id='c8b43d22'/>
    <pointer-type-def type-id='c8b43d22' size-in-bits='64' id='fbbc1398'/>
    <qualified-type-def type-id='699fe119' const='yes' id='5ab4d129'/>
    <pointer-type-def type-id='5ab4d129' size-in-bits='64' id='cda507b9'/>
    <qualified-type-def type-id='33ea4c3e' const='yes' id='31e69f2e'/>
    <pointer-type-def type-id='31e69f2e' size-in-bits='64' id='920c534c'/>
    <qualified-type-def type-id='920c534c' const='yes' id='3d799777'/>
    <pointer-type-def type-id='3d799777' size-in-bits='64' id='23694767'/>
    <qualified-type-def type-id='28991588' const='yes' id='dea31318'/>
    <pointer-type-def type-id='dea31318' size-in-bits='64' id='acb737b6'/>
    <qualified-type-def type-id='500647b0' const='yes' id='054e6b20'/>
    <pointer-type-def type-id='054e6b20' size-in-bits='64' id='647280be'/>
    <qualified-type-def type-id='6a06849b' const='yes' id='9ab17ecb'/>
    <pointer-type-def type-id='9ab17ecb' size-in-bits='64' id='666abc33'/>
    <pointer-type-def type-id='448f9c2a' size-in-bits='64' id='343a6541'/>
    <pointer-type-def type-id='f3977f09' size-in-bits='64' id='68a4c6b2'/>
    <qualified-type-def type-id='68a4c6b2' const='yes' id='e12c713d'/>
    <pointer-type-def type-id='e12c713d' size-in-bits='64' id='8ff60735'/>
    <pointer-type-def type-id='9efbfb11' size-in-bits='64' id='b9b212f5'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='c50c6191' size-in-bits='64' id='88a972dd'/>
    <pointer-type-def type-id='2922fb1a' size-in-bits='64' id='1ed1e4ce'/>
    <pointer-type-def type-id='b469976e' size-in-bits='64' id='0d3caf00'/>
    <class-decl name='tn_editor' is-struct='yes' visibility='default' is-declaration-only='yes' id='d5af6c89'/>
    <class-decl name='tn_format_reader' is-struct='yes' visibility='default' is-declaration-only='yes' id='9b5594af'/>
    <class-decl name='tn_runtime' is-struct='yes' visibility='default' is-declaration-only='yes' id='529f37e5'/>
    <function-decl name='tn_inspector_new' mangled-name='tn_inspector_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_inspector_new'>
      <parameter type-id='647280be' name='desc'/>
      <return type-id='76720bd1'/>
    </function-decl>
    <function-decl name='tn_inspector_free' mangled-name='tn_inspector_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_inspector_free'>
      <parameter type-id='76720bd1' name='inspector'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_inspector_address' mangled-name='tn_inspector_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_inspector_address'>
      <parameter type-id='acb737b6' name='inspector'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='tn_poll_inspector' mangled-name='tn_poll_inspector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_poll_inspector'>
      <parameter type-id='76720bd1' name='inspector'/>
      <parameter type-id='a0eb0f08' name='idle_seconds'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='9efbfb11'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='9da381c4'/>
    </function-type>
    <function-type size-in-bits='64' id='c50c6191'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='2922fb1a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b469976e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='contract.c' language='LANG_C11'>
    <function-decl name='tn_being_in_role_' mangled-name='tn_being_in_role_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_being_in_role_'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='1dc83952' name='being'/>
      <parameter type-id='9c313c2d' name='role_hash'/>
      <return type-id='1dc83952'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='fit.c' language='LANG_C11'>
    <class-decl name='tn_fit_desc' size-in-bits='448' is-struct='yes' visibility='default' id='413d6ad1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='base' type-id='cac5d63d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='types' type-id='61e848a2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='type_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='allocator' type-id='d41bfbd0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='log' type-id='42041057' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_fit_desc' type-id='413d6ad1' id='554529ae'/>
    <qualified-type-def type-id='554529ae' const='yes' id='64e2ca7e'/>
    <pointer-type-def type-id='64e2ca7e' size-in-bits='64' id='2504823c'/>
    <function-decl name='tn_fit_knowledge' mangled-name='tn_fit_knowledge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_fit_knowledge'>
      <parameter type-id='2504823c' name='desc'/>
      <return type-id='0d717f42'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='freeze.c' language='LANG_C11'>
    <function-decl name='tn_knowledge_free' mangled-name='tn_knowledge_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_knowledge_free'>
      <parameter type-id='0d717f42' name='knowledge'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='knowledge.c' language='LANG_C11'>
    <class-decl name='tn_asset' size-in-bits='32' is-struct='yes' visibility='default' id='3e90ce00'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_binding' size-in-bits='192' is-struct='yes' visibility='default' id='8a1ef011'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='is_axis' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='index' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='source' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='scale' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_game_info' size-in-bits='384' is-struct='yes' visibility='default' id='2e90f213'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tick_rate' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='screen_width' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='screen_height' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='first_scene' type-id='117157b5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='being_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='scene_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='action_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='axis_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='binding_count' type-id='95e97e5e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_token' size-in-bits='64' is-struct='yes' visibility='default' id='eaff9505'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='hash' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_asset' type-id='3e90ce00' id='59f57721'/>
    <typedef-decl name='tn_binding' type-id='8a1ef011' id='caaa5a38'/>
    <typedef-decl name='tn_game_info' type-id='2e90f213' id='cc63f8b6'/>
    <typedef-decl name='tn_token' type-id='eaff9505' id='1b4bae4c'/>
    <function-decl name='tn_find_being' mangled-name='tn_find_being' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_being'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='1dc83952'/>
    </function-decl>
    <function-decl name='tn_find_shape' mangled-name='tn_find_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_shape'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='08150900'/>
    </function-decl>
    <function-decl name='tn_find_concept' mangled-name='tn_find_concept' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_concept'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='e35948b1'/>
    </function-decl>
    <function-decl name='tn_find_scene' mangled-name='tn_find_scene' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_scene'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='117157b5'/>
    </function-decl>
    <function-decl name='tn_being_of_token' mangled-name='tn_being_of_token' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_being_of_token'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='1b4bae4c' name='token'/>
      <return type-id='1dc83952'/>
    </function-decl>
    <function-decl name='tn_being_name' mangled-name='tn_being_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_being_name'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='1dc83952' name='being'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='tn_scene_name' mangled-name='tn_scene_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_scene_name'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='117157b5' name='scene'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='tn_claims' mangled-name='tn_claims' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_claims'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='1dc83952' name='being'/>
      <parameter type-id='e35948b1' name='role'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_being_aspect' mangled-name='tn_being_aspect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_being_aspect'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='1dc83952' name='being'/>
      <parameter type-id='08150900' name='aspect'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_known_text' mangled-name='tn_known_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_known_text'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='19d59ab0' name='text'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='tn_known_items' mangled-name='tn_known_items' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_known_items'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='7dd5fe1f' name='list'/>
      <parameter type-id='b59d7dce' name='item_size'/>
      <parameter type-id='7292109c' name='count'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_asset_file' mangled-name='tn_asset_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_asset_file'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='59f57721' name='asset'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='tn_describe_game' mangled-name='tn_describe_game' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_describe_game'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <return type-id='cc63f8b6'/>
    </function-decl>
    <function-decl name='tn_binding_at' mangled-name='tn_binding_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_binding_at'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='95e97e5e' name='index'/>
      <return type-id='caaa5a38'/>
    </function-decl>
    <function-decl name='tn_has_package' mangled-name='tn_has_package' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_has_package'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='80f4b756' name='name'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lenses.c' language='LANG_C11'>
    <class-decl name='tn_lens' size-in-bits='320' is-struct='yes' visibility='default' id='69968a4c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='values_' type-id='354f7eb9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='present_' type-id='354f7eb9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rare_beings_' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count_' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='rare_count_' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='size_' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='run_first_' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_lens' type-id='69968a4c' id='d07f9a6f'/>
    <qualified-type-def type-id='d07f9a6f' const='yes' id='6f576abf'/>
    <pointer-type-def type-id='6f576abf' size-in-bits='64' id='db9cc88f'/>
    <qualified-type-def type-id='002ac4a6' const='yes' id='ea86de29'/>
    <pointer-type-def type-id='ea86de29' size-in-bits='64' id='354f7eb9'/>
    <function-decl name='tn_lens_for' mangled-name='tn_lens_for' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_lens_for'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='08150900' name='aspect'/>
      <return type-id='d07f9a6f'/>
    </function-decl>
    <function-decl name='tn_lens_of_key_' mangled-name='tn_lens_of_key_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_lens_of_key_'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='9c313c2d' name='key'/>
      <return type-id='db9cc88f'/>
    </function-decl>
    <function-decl name='tn_find_rare_' mangled-name='tn_find_rare_' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_find_rare_'>
      <parameter type-id='a6798dcc' name='ids'/>
      <parameter type-id='8f92235e' name='count'/>
      <parameter type-id='b59d7dce' name='id'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='locate.c' language='LANG_C11'>
    <class-decl name='tn_field_place' size-in-bits='160' is-struct='yes' visibility='default' id='c5be0568'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='shape' type-id='08150900' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='710bb93b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='046c08f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_field_place' type-id='c5be0568' id='05b6454d'/>
    <pointer-type-def type-id='05b6454d' size-in-bits='64' id='18c2843e'/>
    <function-decl name='tn_locate_field' mangled-name='tn_locate_field' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_locate_field'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='42041057' name='log'/>
      <parameter type-id='18c2843e' name='place'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='load.c' language='LANG_C11'>
    <class-decl name='tn_pack_desc' size-in-bits='448' is-struct='yes' visibility='default' id='abe4c7bb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='allocator' type-id='d41bfbd0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='log' type-id='42041057' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_pack_desc' type-id='abe4c7bb' id='f835b912'/>
    <qualified-type-def type-id='f835b912' const='yes' id='6b549b82'/>
    <pointer-type-def type-id='6b549b82' size-in-bits='64' id='9e310978'/>
    <function-decl name='tn_is_pack' mangled-name='tn_is_pack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_is_pack'>
      <parameter type-id='80f4b756' name='path'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='tn_load_pack' mangled-name='tn_load_pack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_load_pack'>
      <parameter type-id='9e310978' name='desc'/>
      <return type-id='0d717f42'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='write.c' language='LANG_C11'>
    <function-decl name='tn_write_pack' mangled-name='tn_write_pack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_write_pack'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='80f4b756' name='path'/>
      <parameter type-id='42041057' name='log'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='tiles.c' language='LANG_C11'>
    <class-decl name='tn_tile' size-in-bits='448' is-struct='yes' visibility='default' id='c983c9a4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='image' type-id='59f57721' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='index' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='height' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='columns' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='margin' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='spacing' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='offset_x' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='offset_y' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='tint' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='clear_colour' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='solid' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='class_name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_tile' type-id='c983c9a4' id='12134403'/>
    <pointer-type-def type-id='12134403' size-in-bits='64' id='f30c8c72'/>
    <function-decl name='tn_tile_layer_count' mangled-name='tn_tile_layer_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_tile_layer_count'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='117157b5' name='scene'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='tn_tile_layer_at' mangled-name='tn_tile_layer_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_tile_layer_at'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='117157b5' name='scene'/>
      <parameter type-id='95e97e5e' name='layer'/>
      <return type-id='eb1b61e1'/>
    </function-decl>
    <function-decl name='tn_tile_cell' mangled-name='tn_tile_cell' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_tile_cell'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='117157b5' name='scene'/>
      <parameter type-id='95e97e5e' name='layer'/>
      <parameter type-id='95e97e5e' name='column'/>
      <parameter type-id='95e97e5e' name='row'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='tn_describe_tile' mangled-name='tn_describe_tile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_describe_tile'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='117157b5' name='scene'/>
      <parameter type-id='8f92235e' name='cell'/>
      <parameter type-id='f30c8c72' name='tile'/>
      <return type-id='c894953d'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='reader.c' language='LANG_C11'>
    <function-decl name='tn_lua_reader' mangled-name='tn_lua_reader' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_lua_reader'>
      <return type-id='920c534c'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='checking.c' language='LANG_C11'>
    <class-decl name='tn_knowledge' is-struct='yes' visibility='default' is-declaration-only='yes' id='e0dee5c6'/>
    <function-decl name='tn_check_scripts' mangled-name='tn_check_scripts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_check_scripts'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='42041057' name='log'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='game_api.c' language='LANG_C11'>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='512' id='59daf3ef'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <enum-decl name='tn_request_kind' id='96bd2c6f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_NO_REQUEST' value='0'/>
      <enumerator name='TN_SAVE_REQUEST' value='1'/>
      <enumerator name='TN_LOAD_REQUEST' value='2'/>
      <enumerator name='TN_QUIT_REQUEST' value='3'/>
    </enum-decl>
    <class-decl name='tn_request' size-in-bits='544' is-struct='yes' visibility='default' id='03c24db1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='b3724793' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='name' type-id='59daf3ef' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_request' type-id='03c24db1' id='0a0cafe8'/>
    <typedef-decl name='tn_request_kind' type-id='96bd2c6f' id='b3724793'/>
    <function-decl name='tn_next_request' mangled-name='tn_next_request' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_next_request'>
      <parameter type-id='69367ee6' name='scripts'/>
      <return type-id='0a0cafe8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='hosting.c' language='LANG_C11'>
    <enum-decl name='tn_lua_type' id='4a62465c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_LUA_NIL' value='0'/>
      <enumerator name='TN_LUA_FLAG' value='1'/>
      <enumerator name='TN_LUA_INTEGER' value='2'/>
      <enumerator name='TN_LUA_NUMBER' value='3'/>
      <enumerator name='TN_LUA_TEXT' value='4'/>
      <enumerator name='TN_LUA_ENTITY' value='5'/>
      <enumerator name='TN_LUA_BEING' value='6'/>
      <enumerator name='TN_LUA_CONCEPT' value='7'/>
      <enumerator name='TN_LUA_TABLE' value='8'/>
    </enum-decl>
    <class-decl name='tn_being' size-in-bits='32' is-struct='yes' visibility='default' id='03334717'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_call_lua_desc' size-in-bits='320' is-struct='yes' visibility='default' id='1ce34193'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='function' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='script' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arguments' type-id='f0e11cb9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='sequence' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='owner' type-id='54e478f0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_concept' size-in-bits='32' is-struct='yes' visibility='default' id='c506c9bc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_entity' size-in-bits='64' is-struct='yes' visibility='default' id='29f1354b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_lua_value' size-in-bits='256' is-struct='yes' visibility='default' id='5848bfe8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='68dd8f00' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='' type-id='ac5ab595' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='95e97e5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='key' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_being' type-id='03334717' id='1dc83952'/>
    <typedef-decl name='tn_call_lua_desc' type-id='1ce34193' id='c480903e'/>
    <typedef-decl name='tn_concept' type-id='c506c9bc' id='e35948b1'/>
    <typedef-decl name='tn_entity' type-id='29f1354b' id='54e478f0'/>
    <typedef-decl name='tn_lua_type' type-id='4a62465c' id='68dd8f00'/>
    <typedef-decl name='tn_lua_value' type-id='5848bfe8' id='6bb21399'/>
    <union-decl name='__anonymous_union__' size-in-bits='64' is-anonymous='yes' visibility='default' id='ac5ab595'>
      <data-member access='public'>
        <var-decl name='flag' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='integer' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='number' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='entity' type-id='54e478f0' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='being' type-id='1dc83952' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='role' type-id='e35948b1' visibility='default'/>
      </data-member>
      <data-member access='public'>
        <var-decl name='items' type-id='f0e11cba' visibility='default'/>
      </data-member>
    </union-decl>
    <qualified-type-def type-id='c480903e' const='yes' id='dc1fabce'/>
    <pointer-type-def type-id='dc1fabce' size-in-bits='64' id='69db97ec'/>
    <qualified-type-def type-id='5848bfe8' const='yes' id='71a98829'/>
    <qualified-type-def type-id='6bb21399' const='yes' id='71a9882a'/>
    <pointer-type-def type-id='71a98829' size-in-bits='64' id='f0e11cba'/>
    <pointer-type-def type-id='71a9882a' size-in-bits='64' id='f0e11cb9'/>
    <pointer-type-def type-id='6bb21399' size-in-bits='64' id='a9a7c8ce'/>
    <function-decl name='tn_call_lua' mangled-name='tn_call_lua' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_call_lua'>
      <parameter type-id='69367ee6' name='scripts'/>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='69db97ec' name='desc'/>
      <parameter type-id='a9a7c8ce' name='result'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-decl name='tn_run_lua' mangled-name='tn_run_lua' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_run_lua'>
      <parameter type-id='69367ee6' name='scripts'/>
      <parameter type-id='e3df8030' name='step'/>
      <parameter type-id='80f4b756' name='code'/>
      <parameter type-id='c894953d' name='echo'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='natives.c' language='LANG_C11'>
    <class-decl name='tn_lua_call' size-in-bits='192' is-struct='yes' visibility='default' id='91dae41b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='step' type-id='e3df8030' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='arguments' type-id='f0e11cb9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_lua_function_desc' size-in-bits='384' is-struct='yes' visibility='default' id='b8015f1d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='parameters' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='package' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='run' type-id='4bef4b96' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reads' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_lua_call' type-id='91dae41b' id='33f4a9c8'/>
    <typedef-decl name='tn_lua_function_desc' type-id='b8015f1d' id='11edf3d8'/>
    <qualified-type-def type-id='11edf3d8' const='yes' id='109f3be8'/>
    <pointer-type-def type-id='109f3be8' size-in-bits='64' id='ecab1266'/>
    <pointer-type-def type-id='33f4a9c8' size-in-bits='64' id='a70ca7cb'/>
    <pointer-type-def type-id='468bdd0c' size-in-bits='64' id='4bef4b96'/>
    <type-decl name='variadic parameter type' id='2c1145c5'/>
    <function-decl name='tn_lua_return' mangled-name='tn_lua_return' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_lua_return'>
      <parameter type-id='a70ca7cb' name='call'/>
      <parameter type-id='6bb21399' name='value'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_lua_scratch' mangled-name='tn_lua_scratch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_lua_scratch'>
      <parameter type-id='a70ca7cb' name='call'/>
      <parameter type-id='b59d7dce' name='size'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='tn_lua_fail' mangled-name='tn_lua_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_lua_fail'>
      <parameter type-id='a70ca7cb' name='call'/>
      <parameter type-id='80f4b756' name='format'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_add_lua_function' mangled-name='tn_add_lua_function' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_lua_function'>
      <parameter type-id='69367ee6' name='scripts'/>
      <parameter type-id='ecab1266' name='desc'/>
      <return type-id='dd213461'/>
    </function-decl>
    <function-type size-in-bits='64' id='468bdd0c'>
      <parameter type-id='a70ca7cb'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='scripts.c' language='LANG_C11'>
    <class-decl name='tn_scripts_desc' size-in-bits='384' is-struct='yes' visibility='default' id='fb2d6528'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='print' type-id='0a09aefa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='most_instructions' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='most_bytes' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='allocator' type-id='d41bfbd0' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='tn_scripts_desc' type-id='fb2d6528' id='6bb874d3'/>
    <qualified-type-def type-id='6bb874d3' const='yes' id='bc9977a3'/>
    <pointer-type-def type-id='bc9977a3' size-in-bits='64' id='6e972cab'/>
    <class-decl name='tn_setup' is-struct='yes' visibility='default' is-declaration-only='yes' id='2ea70a6f'/>
    <function-decl name='tn_scripts_new' mangled-name='tn_scripts_new' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_scripts_new'>
      <parameter type-id='6e972cab' name='desc'/>
      <return type-id='69367ee6'/>
    </function-decl>
    <function-decl name='tn_scripts_free' mangled-name='tn_scripts_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_scripts_free'>
      <parameter type-id='69367ee6' name='scripts'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='tn_add_scripts' mangled-name='tn_add_scripts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_add_scripts'>
      <parameter type-id='12d0553d' name='setup'/>
      <parameter type-id='69367ee6' name='scripts'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='testing.c' language='LANG_C11'>
    <class-decl name='tn_runtime' is-struct='yes' visibility='default' is-declaration-only='yes' id='529f37e6'/>
    <function-decl name='tn_lua_test_path' mangled-name='tn_lua_test_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_lua_test_path'>
      <parameter type-id='cac5d63d' name='knowledge'/>
      <parameter type-id='95e97e5e' name='index'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='tn_run_lua_test' mangled-name='tn_run_lua_test' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='tn_run_lua_test'>
      <parameter type-id='69367ee6' name='scripts'/>
      <parameter type-id='68a4c6b2' name='runtime'/>
      <parameter type-id='95e97e5e' name='index'/>
      <parameter type-id='9da381c4' name='most_ticks'/>
      <return type-id='dd213461'/>
    </function-decl>
  </abi-instr>
</abi-corpus>

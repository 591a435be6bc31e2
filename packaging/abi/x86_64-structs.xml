<abi-corpus version='2.1' architecture='elf-amd-x86_64'>
  <elf-variable-symbols>
    <elf-symbol name='a_tn_action' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_allocator' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_asset' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_axis' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_bake_desc' size='152' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_batch' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_behaviour_desc' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_being' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_binding' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_bridge_desc' size='1352' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_builtin_package' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_cache_desc' size='184' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_call_lua_desc' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_concept' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_contract' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_diagnostic' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_directory_' size='8208' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_editor_desc' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_entity' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_field' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_field_place' size='20' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_fit_desc' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_frame' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_game_info' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_handler_desc' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_hooks_desc' size='200' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_inspector_desc' size='112' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_keyed_shape_' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_kit_desc' size='2' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_lens' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_list' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_listener' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_listener_desc' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_load_desc' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_log' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_lua_call' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_lua_function_desc' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_lua_value' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_memory_file' size='24' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_outbox_' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_output' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_outputs_desc' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_override' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_pace' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_pack_desc' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_passes_' size='8192' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_progress' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_query' size='400' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_query_desc' size='392' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_random' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_reading' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_replay_desc' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_request' size='68' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_scene' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_screenshot_desc' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_scripts_desc' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_sensor_desc' size='160' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_setup_desc' size='120' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_shape' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_shape_index_' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_spawn_desc' size='152' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_spot' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_state_desc' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_state_handler_desc' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_step' size='80' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_store_desc' size='72' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_store_query' size='40' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_system_desc' size='1160' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_task_pool' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_text' size='4' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_tile' size='56' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_tile_layer' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_timeline' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_timing' size='48' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_token' size='8' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_tracer' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_type' size='32' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_types' size='128' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_window_desc' size='64' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='a_tn_world_desc' size='16' type='object-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-variable-symbols>
  <abi-instr address-size='64' path='structs.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='512' id='59daf3ef'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='80f4b756' size-in-bits='512' id='31fa0500'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b6943e2f' size-in-bits='1024' id='7b91beaa'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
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
    <enum-decl name='tn_group' id='6fa03de2'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_FIXED_UPDATE' value='0'/>
      <enumerator name='TN_PRE_FRAME' value='1'/>
      <enumerator name='TN_GAMEPLAY' value='2'/>
      <enumerator name='TN_POST_FRAME' value='3'/>
    </enum-decl>
    <enum-decl name='tn_hotkey' id='60a7ef49'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_QUICK_SAVE' value='0'/>
      <enumerator name='TN_QUICK_LOAD' value='1'/>
    </enum-decl>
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
    <enum-decl name='tn_request_kind' id='96bd2c6f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_NO_REQUEST' value='0'/>
      <enumerator name='TN_SAVE_REQUEST' value='1'/>
      <enumerator name='TN_LOAD_REQUEST' value='2'/>
      <enumerator name='TN_QUIT_REQUEST' value='3'/>
    </enum-decl>
    <enum-decl name='tn_severity' id='6ad7a80c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_ERROR' value='0'/>
      <enumerator name='TN_WARNING' value='1'/>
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
    <enum-decl name='tn_system_kind' id='2fd77a3d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='TN_ANY_KIND' value='0'/>
      <enumerator name='TN_CLOCKWORK' value='1'/>
      <enumerator name='TN_INJECTION' value='2'/>
      <enumerator name='TN_DECISION' value='3'/>
      <enumerator name='TN_RESOLUTION' value='4'/>
      <enumerator name='TN_MEASUREMENT' value='5'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='tn_action' size-in-bits='32' is-struct='yes' visibility='default' id='873d49ca'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_allocator' size-in-bits='128' is-struct='yes' visibility='default' id='f79df815'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='resize' type-id='0d3caf00' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_asset' size-in-bits='32' is-struct='yes' visibility='default' id='3e90ce00'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_axis' size-in-bits='32' is-struct='yes' visibility='default' id='7aa4e071'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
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
    <class-decl name='tn_being' size-in-bits='32' is-struct='yes' visibility='default' id='03334717'>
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
    <class-decl name='tn_entity' size-in-bits='64' is-struct='yes' visibility='default' id='29f1354b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bits' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='tn_keyed_shape_' size-in-bits='128' is-struct='yes' visibility='default' id='e43cc689'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='key' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='shape' type-id='08150900' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_kit_desc' size-in-bits='16' is-struct='yes' visibility='default' id='77f0e92c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='all_pairs' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='8'>
        <var-decl name='no_avx2' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='tn_list' size-in-bits='32' is-struct='yes' visibility='default' id='8e0d5e78'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='tn_log' size-in-bits='128' is-struct='yes' visibility='default' id='e44b7632'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='report' type-id='1414b351' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='tn_output' size-in-bits='128' is-struct='yes' visibility='default' id='986dd8bd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='write' type-id='ad1921a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='tn_override' size-in-bits='128' is-struct='yes' visibility='default' id='7ad8ecc0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='shape' type-id='08150900' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='eaa32e2f' visibility='default'/>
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
    <class-decl name='tn_passes_' size-in-bits='65536' is-struct='yes' visibility='default' id='7d270a7e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='reading' type-id='e7530dc2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32768'>
        <var-decl name='writing' type-id='e7530dc2' visibility='default'/>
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
    <class-decl name='tn_random' size-in-bits='64' is-struct='yes' visibility='default' id='d04c7d77'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='state' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_reading' size-in-bits='64' is-struct='yes' visibility='default' id='afc151d4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='source' type-id='1dc83952' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='value' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='tn_request' size-in-bits='544' is-struct='yes' visibility='default' id='03c24db1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='b3724793' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='name' type-id='59daf3ef' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_scene' size-in-bits='32' is-struct='yes' visibility='default' id='18166d98'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='tn_shape' size-in-bits='32' is-struct='yes' visibility='default' id='92cb6da5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_shape_index_' size-in-bits='128' is-struct='yes' visibility='default' id='69284657'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='entries' type-id='9a6f6a1c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mask' type-id='9c313c2d' visibility='default'/>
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
    <class-decl name='tn_spot' size-in-bits='64' is-struct='yes' visibility='default' id='82b6e8a8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='a6c45d85' visibility='default'/>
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
    <class-decl name='tn_task_pool' size-in-bits='128' is-struct='yes' visibility='default' id='5aecabe4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='4218c45b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='tn_text' size-in-bits='32' is-struct='yes' visibility='default' id='8eef40c7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='tn_timeline' size-in-bits='256' is-struct='yes' visibility='default' id='1acf6d53'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='step' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reach' type-id='b9b212f5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rewind' type-id='1ed1e4cd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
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
    <class-decl name='tn_token' size-in-bits='64' is-struct='yes' visibility='default' id='eaff9505'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='hash' type-id='9c313c2d' visibility='default'/>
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
    <class-decl name='tn_window_desc' size-in-bits='512' is-struct='yes' visibility='default' id='a4e115d4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='knowledge' type-id='cac5d63d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='on_line' type-id='8102f025' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='on_hotkey' type-id='4d9203de' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='allocator' type-id='d41bfbd0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='log' type-id='42041057' visibility='default'/>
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
    <array-type-def dimensions='1' type-id='820e6b07' size-in-bits='1024' id='341e1b5a'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='tn_allocator' type-id='f79df815' id='d41bfbd0'/>
    <typedef-decl name='tn_asset' type-id='3e90ce00' id='59f57721'/>
    <typedef-decl name='tn_bake_desc' type-id='33f43cd7' id='0dfb89d2'/>
    <typedef-decl name='tn_being' type-id='03334717' id='1dc83952'/>
    <typedef-decl name='tn_builtin_package' type-id='02105a90' id='699fe119'/>
    <typedef-decl name='tn_concept' type-id='c506c9bc' id='e35948b1'/>
    <typedef-decl name='tn_contract' type-id='1a367dc2' id='caae28f1'/>
    <typedef-decl name='tn_diagnostic' type-id='aaba9e9f' id='bf2da7bc'/>
    <typedef-decl name='tn_editor' type-id='d5af6c89' id='448f9c2a'/>
    <typedef-decl name='tn_entity' type-id='29f1354b' id='54e478f0'/>
    <typedef-decl name='tn_entity_callback' type-id='bd03f199' id='a01a9fee'/>
    <typedef-decl name='tn_field' type-id='77b7c45c' id='78832f49'/>
    <typedef-decl name='tn_field_type' type-id='8cfed79e' id='046c08f2'/>
    <typedef-decl name='tn_format_reader' type-id='9b5594af' id='33ea4c3e'/>
    <typedef-decl name='tn_group' type-id='6fa03de2' id='5a71955e'/>
    <typedef-decl name='tn_hotkey' type-id='60a7ef49' id='12e20eed'/>
    <typedef-decl name='tn_keyed_shape_' type-id='e43cc689' id='43b7ec8e'/>
    <typedef-decl name='tn_knowledge' type-id='e0dee5c4' id='16d26215'/>
    <typedef-decl name='tn_load_desc' type-id='db39ed74' id='daf68841'/>
    <typedef-decl name='tn_log' type-id='e44b7632' id='42041057'/>
    <typedef-decl name='tn_lua_call' type-id='91dae41b' id='33f4a9c8'/>
    <typedef-decl name='tn_lua_type' type-id='4a62465c' id='68dd8f00'/>
    <typedef-decl name='tn_lua_value' type-id='5848bfe8' id='6bb21399'/>
    <typedef-decl name='tn_memory_file' type-id='a28b8732' id='6a06849b'/>
    <typedef-decl name='tn_message_callback' type-id='19ab607d' id='73d3d0d4'/>
    <typedef-decl name='tn_outbox_' type-id='4df230c6' id='1236149b'/>
    <typedef-decl name='tn_output' type-id='986dd8bd' id='0a09aefa'/>
    <typedef-decl name='tn_override' type-id='7ad8ecc0' id='820e6b07'/>
    <typedef-decl name='tn_progress' type-id='b72143d3' id='7b517fe8'/>
    <typedef-decl name='tn_query_desc' type-id='5f035efc' id='e75354a7'/>
    <typedef-decl name='tn_request_kind' type-id='96bd2c6f' id='b3724793'/>
    <typedef-decl name='tn_runtime' type-id='529f37e4' id='f3977f09'/>
    <typedef-decl name='tn_scene' type-id='18166d98' id='117157b5'/>
    <typedef-decl name='tn_severity' type-id='6ad7a80c' id='526ec448'/>
    <typedef-decl name='tn_shape' type-id='92cb6da5' id='08150900'/>
    <typedef-decl name='tn_shape_kind' type-id='8de5c10f' id='710bb93b'/>
    <typedef-decl name='tn_state_callback' type-id='23b85217' id='1a18d286'/>
    <typedef-decl name='tn_status' type-id='74021b1d' id='dd213461'/>
    <typedef-decl name='tn_step' type-id='2f947c92' id='79305ee5'/>
    <typedef-decl name='tn_store_query' type-id='78f0b096' id='f2d1bbdb'/>
    <typedef-decl name='tn_system_kind' type-id='2fd77a3d' id='cce8fac1'/>
    <typedef-decl name='tn_task_pool' type-id='5aecabe4' id='8f3f71e1'/>
    <typedef-decl name='tn_timeline' type-id='1acf6d53' id='5ade080c'/>
    <typedef-decl name='tn_timing' type-id='ab502e7a' id='57dbc6b1'/>
    <typedef-decl name='tn_tracer' type-id='45503591' id='fcea8fa2'/>
    <typedef-decl name='tn_type' type-id='96f6bbf8' id='41d636cf'/>
    <typedef-decl name='tn_types' type-id='31693bd1' id='603829f4'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='32768' id='e7530dc2'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='3072' id='0f2640e8'>
      <subrange length='48' type-id='f0981eeb' id='8f6d2a81'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='24' id='d3490169'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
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
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <array-type-def dimensions='1' type-id='63e171df' size-in-bits='65536' id='28f925ba'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <pointer-type-def type-id='84e1bd8e' size-in-bits='64' id='189d90e8'/>
    <pointer-type-def type-id='2fa85918' size-in-bits='64' id='5efbe7a2'/>
    <pointer-type-def type-id='0a27ccae' size-in-bits='64' id='ad1921a0'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='0dfb89d2' const='yes' id='c8b43d22'/>
    <pointer-type-def type-id='c8b43d22' size-in-bits='64' id='fbbc1398'/>
    <qualified-type-def type-id='699fe119' const='yes' id='5ab4d129'/>
    <pointer-type-def type-id='5ab4d129' size-in-bits='64' id='cda507b9'/>
    <qualified-type-def type-id='caae28f1' const='yes' id='d177b5c1'/>
    <pointer-type-def type-id='d177b5c1' size-in-bits='64' id='aa7360f1'/>
    <qualified-type-def type-id='bf2da7bc' const='yes' id='6fca756c'/>
    <pointer-type-def type-id='6fca756c' size-in-bits='64' id='41b69d32'/>
    <qualified-type-def type-id='c4e7a4e4' const='yes' id='6edc6453'/>
    <pointer-type-def type-id='6edc6453' size-in-bits='64' id='fdf22a7b'/>
    <qualified-type-def type-id='78832f49' const='yes' id='f1122819'/>
    <pointer-type-def type-id='f1122819' size-in-bits='64' id='b2954849'/>
    <qualified-type-def type-id='33ea4c3e' const='yes' id='31e69f2e'/>
    <pointer-type-def type-id='31e69f2e' size-in-bits='64' id='920c534c'/>
    <qualified-type-def type-id='920c534c' const='yes' id='3d799777'/>
    <pointer-type-def type-id='3d799777' size-in-bits='64' id='23694767'/>
    <qualified-type-def type-id='43b7ec8e' const='yes' id='8eb4aede'/>
    <pointer-type-def type-id='8eb4aede' size-in-bits='64' id='9a6f6a1c'/>
    <qualified-type-def type-id='16d26215' const='yes' id='80dceac5'/>
    <pointer-type-def type-id='80dceac5' size-in-bits='64' id='cac5d63d'/>
    <qualified-type-def type-id='5848bfe8' const='yes' id='71a98829'/>
    <qualified-type-def type-id='6bb21399' const='yes' id='71a9882a'/>
    <pointer-type-def type-id='71a98829' size-in-bits='64' id='f0e11cba'/>
    <pointer-type-def type-id='71a9882a' size-in-bits='64' id='f0e11cb9'/>
    <qualified-type-def type-id='6a06849b' const='yes' id='9ab17ecb'/>
    <pointer-type-def type-id='9ab17ecb' size-in-bits='64' id='666abc33'/>
    <qualified-type-def type-id='7d270a7e' const='yes' id='0d53aa8f'/>
    <pointer-type-def type-id='0d53aa8f' size-in-bits='64' id='9fb5a1bf'/>
    <qualified-type-def type-id='d6cc3094' const='yes' id='0f8979ed'/>
    <pointer-type-def type-id='0f8979ed' size-in-bits='64' id='3c6ab445'/>
    <qualified-type-def type-id='08150900' const='yes' id='5309aad0'/>
    <pointer-type-def type-id='5309aad0' size-in-bits='64' id='b238278e'/>
    <qualified-type-def type-id='79305ee5' const='yes' id='e3942eb5'/>
    <pointer-type-def type-id='e3942eb5' size-in-bits='64' id='e145644d'/>
    <qualified-type-def type-id='f2d1bbdb' const='yes' id='766df6eb'/>
    <pointer-type-def type-id='766df6eb' size-in-bits='64' id='301b71d3'/>
    <qualified-type-def type-id='57dbc6b1' const='yes' id='76ef7981'/>
    <pointer-type-def type-id='76ef7981' size-in-bits='64' id='e5fc8831'/>
    <qualified-type-def type-id='96f6bbf8' const='yes' id='8bea225f'/>
    <qualified-type-def type-id='41d636cf' const='yes' id='8bea2260'/>
    <pointer-type-def type-id='8bea225f' size-in-bits='64' id='b6943e30'/>
    <pointer-type-def type-id='8bea2260' size-in-bits='64' id='b6943e2f'/>
    <qualified-type-def type-id='b6943e2f' const='yes' id='c7a7023c'/>
    <pointer-type-def type-id='c7a7023c' size-in-bits='64' id='61e848a2'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='a6798dcc' size-in-bits='64' id='f75a6112'/>
    <qualified-type-def type-id='002ac4a6' const='yes' id='ea86de29'/>
    <pointer-type-def type-id='ea86de29' size-in-bits='64' id='354f7eb9'/>
    <pointer-type-def type-id='769d2c53' size-in-bits='64' id='8e8490bf'/>
    <pointer-type-def type-id='24ffd81c' size-in-bits='64' id='73b5a776'/>
    <pointer-type-def type-id='448f9c2a' size-in-bits='64' id='343a6541'/>
    <pointer-type-def type-id='54e478f0' size-in-bits='64' id='0521072b'/>
    <pointer-type-def type-id='a01a9fee' size-in-bits='64' id='a871498f'/>
    <pointer-type-def type-id='33f4a9c8' size-in-bits='64' id='a70ca7cb'/>
    <pointer-type-def type-id='73d3d0d4' size-in-bits='64' id='e97d8c93'/>
    <pointer-type-def type-id='f3977f09' size-in-bits='64' id='68a4c6b2'/>
    <qualified-type-def type-id='68a4c6b2' const='yes' id='e12c713d'/>
    <pointer-type-def type-id='e12c713d' size-in-bits='64' id='8ff60735'/>
    <pointer-type-def type-id='1a18d286' size-in-bits='64' id='598b61e9'/>
    <pointer-type-def type-id='79305ee5' size-in-bits='64' id='e3df8030'/>
    <pointer-type-def type-id='9efbfb11' size-in-bits='64' id='b9b212f5'/>
    <pointer-type-def type-id='b430d548' size-in-bits='64' id='8838a162'/>
    <pointer-type-def type-id='1e7fe9d3' size-in-bits='64' id='4e7ebddf'/>
    <pointer-type-def type-id='c46412b3' size-in-bits='64' id='e8ff6b77'/>
    <pointer-type-def type-id='278d62b6' size-in-bits='64' id='3b889f08'/>
    <pointer-type-def type-id='840e5526' size-in-bits='64' id='2e7aff00'/>
    <pointer-type-def type-id='f351d775' size-in-bits='64' id='2f8cf519'/>
    <pointer-type-def type-id='2ea97d28' size-in-bits='64' id='caa804f2'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='002ac4a6' size-in-bits='64' id='cf536864'/>
    <pointer-type-def type-id='468bdd0c' size-in-bits='64' id='4bef4b96'/>
    <pointer-type-def type-id='189d2345' size-in-bits='64' id='36dc5fa9'/>
    <pointer-type-def type-id='8758697e' size-in-bits='64' id='cb9aa778'/>
    <pointer-type-def type-id='2b9a2afe' size-in-bits='64' id='98532808'/>
    <pointer-type-def type-id='7b5ced03' size-in-bits='64' id='f1eb0faf'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='fda39aa9' size-in-bits='64' id='8102f025'/>
    <pointer-type-def type-id='c50c6191' size-in-bits='64' id='88a972dd'/>
    <pointer-type-def type-id='28fbc935' size-in-bits='64' id='1414b351'/>
    <pointer-type-def type-id='e6110874' size-in-bits='64' id='e9aba766'/>
    <pointer-type-def type-id='2922fb19' size-in-bits='64' id='1ed1e4ce'/>
    <pointer-type-def type-id='2922fb1a' size-in-bits='64' id='1ed1e4cd'/>
    <pointer-type-def type-id='62abffda' size-in-bits='64' id='3d212634'/>
    <pointer-type-def type-id='0c42770c' size-in-bits='64' id='4d9203de'/>
    <pointer-type-def type-id='609191f2' size-in-bits='64' id='76794904'/>
    <pointer-type-def type-id='6fdb1d56' size-in-bits='64' id='c8001a80'/>
    <pointer-type-def type-id='7d4978bf' size-in-bits='64' id='4218c45b'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='ae0eba9e' size-in-bits='64' id='31cebbb0'/>
    <pointer-type-def type-id='216bcb78' size-in-bits='64' id='f7171592'/>
    <pointer-type-def type-id='b469976e' size-in-bits='64' id='0d3caf00'/>
    <qualified-type-def type-id='eaa32e2f' const='yes' id='83be723c'/>
    <pointer-type-def type-id='83be723c' size-in-bits='64' id='7acd98a2'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='tn_editor' is-struct='yes' visibility='default' is-declaration-only='yes' id='d5af6c89'/>
    <class-decl name='tn_format_reader' is-struct='yes' visibility='default' is-declaration-only='yes' id='9b5594af'/>
    <class-decl name='tn_knowledge' is-struct='yes' visibility='default' is-declaration-only='yes' id='e0dee5c4'/>
    <class-decl name='tn_runtime' is-struct='yes' visibility='default' is-declaration-only='yes' id='529f37e4'/>
    <type-decl name='void' id='48b5725f'/>
    <var-decl name='a_tn_memory_file' type-id='a28b8732' mangled-name='a_tn_memory_file' visibility='default' elf-symbol-id='a_tn_memory_file'/>
    <var-decl name='a_tn_builtin_package' type-id='02105a90' mangled-name='a_tn_builtin_package' visibility='default' elf-symbol-id='a_tn_builtin_package'/>
    <var-decl name='a_tn_progress' type-id='b72143d3' mangled-name='a_tn_progress' visibility='default' elf-symbol-id='a_tn_progress'/>
    <var-decl name='a_tn_bake_desc' type-id='33f43cd7' mangled-name='a_tn_bake_desc' visibility='default' elf-symbol-id='a_tn_bake_desc'/>
    <var-decl name='a_tn_allocator' type-id='f79df815' mangled-name='a_tn_allocator' visibility='default' elf-symbol-id='a_tn_allocator'/>
    <var-decl name='a_tn_output' type-id='986dd8bd' mangled-name='a_tn_output' visibility='default' elf-symbol-id='a_tn_output'/>
    <var-decl name='a_tn_contract' type-id='1a367dc2' mangled-name='a_tn_contract' visibility='default' elf-symbol-id='a_tn_contract'/>
    <var-decl name='a_tn_fit_desc' type-id='413d6ad1' mangled-name='a_tn_fit_desc' visibility='default' elf-symbol-id='a_tn_fit_desc'/>
    <var-decl name='a_tn_sensor_desc' type-id='9dd2b42e' mangled-name='a_tn_sensor_desc' visibility='default' elf-symbol-id='a_tn_sensor_desc'/>
    <var-decl name='a_tn_state_handler_desc' type-id='66e9edae' mangled-name='a_tn_state_handler_desc' visibility='default' elf-symbol-id='a_tn_state_handler_desc'/>
    <var-decl name='a_tn_reading' type-id='afc151d4' mangled-name='a_tn_reading' visibility='default' elf-symbol-id='a_tn_reading'/>
    <var-decl name='a_tn_diagnostic' type-id='aaba9e9f' mangled-name='a_tn_diagnostic' visibility='default' elf-symbol-id='a_tn_diagnostic'/>
    <var-decl name='a_tn_log' type-id='e44b7632' mangled-name='a_tn_log' visibility='default' elf-symbol-id='a_tn_log'/>
    <var-decl name='a_tn_editor_desc' type-id='68ab2d03' mangled-name='a_tn_editor_desc' visibility='default' elf-symbol-id='a_tn_editor_desc'/>
    <var-decl name='a_tn_outputs_desc' type-id='8ad4c8da' mangled-name='a_tn_outputs_desc' visibility='default' elf-symbol-id='a_tn_outputs_desc'/>
    <var-decl name='a_tn_load_desc' type-id='db39ed74' mangled-name='a_tn_load_desc' visibility='default' elf-symbol-id='a_tn_load_desc'/>
    <var-decl name='a_tn_replay_desc' type-id='73548dc1' mangled-name='a_tn_replay_desc' visibility='default' elf-symbol-id='a_tn_replay_desc'/>
    <var-decl name='a_tn_action' type-id='873d49ca' mangled-name='a_tn_action' visibility='default' elf-symbol-id='a_tn_action'/>
    <var-decl name='a_tn_axis' type-id='7aa4e071' mangled-name='a_tn_axis' visibility='default' elf-symbol-id='a_tn_axis'/>
    <var-decl name='a_tn_timeline' type-id='1acf6d53' mangled-name='a_tn_timeline' visibility='default' elf-symbol-id='a_tn_timeline'/>
    <var-decl name='a_tn_inspector_desc' type-id='ebf1e313' mangled-name='a_tn_inspector_desc' visibility='default' elf-symbol-id='a_tn_inspector_desc'/>
    <var-decl name='a_tn_kit_desc' type-id='77f0e92c' mangled-name='a_tn_kit_desc' visibility='default' elf-symbol-id='a_tn_kit_desc'/>
    <var-decl name='a_tn_spot' type-id='82b6e8a8' mangled-name='a_tn_spot' visibility='default' elf-symbol-id='a_tn_spot'/>
    <var-decl name='a_tn_token' type-id='eaff9505' mangled-name='a_tn_token' visibility='default' elf-symbol-id='a_tn_token'/>
    <var-decl name='a_tn_field_place' type-id='c5be0568' mangled-name='a_tn_field_place' visibility='default' elf-symbol-id='a_tn_field_place'/>
    <var-decl name='a_tn_lens' type-id='69968a4c' mangled-name='a_tn_lens' visibility='default' elf-symbol-id='a_tn_lens'/>
    <var-decl name='a_tn_binding' type-id='8a1ef011' mangled-name='a_tn_binding' visibility='default' elf-symbol-id='a_tn_binding'/>
    <var-decl name='a_tn_game_info' type-id='2e90f213' mangled-name='a_tn_game_info' visibility='default' elf-symbol-id='a_tn_game_info'/>
    <var-decl name='a_tn_keyed_shape_' type-id='e43cc689' mangled-name='a_tn_keyed_shape_' visibility='default' elf-symbol-id='a_tn_keyed_shape_'/>
    <var-decl name='a_tn_shape_index_' type-id='69284657' mangled-name='a_tn_shape_index_' visibility='default' elf-symbol-id='a_tn_shape_index_'/>
    <var-decl name='a_tn_random' type-id='d04c7d77' mangled-name='a_tn_random' visibility='default' elf-symbol-id='a_tn_random'/>
    <var-decl name='a_tn_listener' type-id='efc667e8' mangled-name='a_tn_listener' visibility='default' elf-symbol-id='a_tn_listener'/>
    <var-decl name='a_tn_listener_desc' type-id='e945d350' mangled-name='a_tn_listener_desc' visibility='default' elf-symbol-id='a_tn_listener_desc'/>
    <var-decl name='a_tn_pack_desc' type-id='abe4c7bb' mangled-name='a_tn_pack_desc' visibility='default' elf-symbol-id='a_tn_pack_desc'/>
    <var-decl name='a_tn_batch' type-id='c36621c8' mangled-name='a_tn_batch' visibility='default' elf-symbol-id='a_tn_batch'/>
    <var-decl name='a_tn_query_desc' type-id='5f035efc' mangled-name='a_tn_query_desc' visibility='default' elf-symbol-id='a_tn_query_desc'/>
    <var-decl name='a_tn_query' type-id='d6cc3094' mangled-name='a_tn_query' visibility='default' elf-symbol-id='a_tn_query'/>
    <var-decl name='a_tn_frame' type-id='87bc889d' mangled-name='a_tn_frame' visibility='default' elf-symbol-id='a_tn_frame'/>
    <var-decl name='a_tn_pace' type-id='cb77948f' mangled-name='a_tn_pace' visibility='default' elf-symbol-id='a_tn_pace'/>
    <var-decl name='a_tn_screenshot_desc' type-id='6c92171c' mangled-name='a_tn_screenshot_desc' visibility='default' elf-symbol-id='a_tn_screenshot_desc'/>
    <var-decl name='a_tn_scripts_desc' type-id='fb2d6528' mangled-name='a_tn_scripts_desc' visibility='default' elf-symbol-id='a_tn_scripts_desc'/>
    <var-decl name='a_tn_lua_value' type-id='5848bfe8' mangled-name='a_tn_lua_value' visibility='default' elf-symbol-id='a_tn_lua_value'/>
    <var-decl name='a_tn_lua_call' type-id='91dae41b' mangled-name='a_tn_lua_call' visibility='default' elf-symbol-id='a_tn_lua_call'/>
    <var-decl name='a_tn_lua_function_desc' type-id='b8015f1d' mangled-name='a_tn_lua_function_desc' visibility='default' elf-symbol-id='a_tn_lua_function_desc'/>
    <var-decl name='a_tn_call_lua_desc' type-id='1ce34193' mangled-name='a_tn_call_lua_desc' visibility='default' elf-symbol-id='a_tn_call_lua_desc'/>
    <var-decl name='a_tn_request' type-id='03c24db1' mangled-name='a_tn_request' visibility='default' elf-symbol-id='a_tn_request'/>
    <var-decl name='a_tn_task_pool' type-id='5aecabe4' mangled-name='a_tn_task_pool' visibility='default' elf-symbol-id='a_tn_task_pool'/>
    <var-decl name='a_tn_timing' type-id='ab502e7a' mangled-name='a_tn_timing' visibility='default' elf-symbol-id='a_tn_timing'/>
    <var-decl name='a_tn_tracer' type-id='45503591' mangled-name='a_tn_tracer' visibility='default' elf-symbol-id='a_tn_tracer'/>
    <var-decl name='a_tn_setup_desc' type-id='f46d4817' mangled-name='a_tn_setup_desc' visibility='default' elf-symbol-id='a_tn_setup_desc'/>
    <var-decl name='a_tn_world_desc' type-id='a87f6cfc' mangled-name='a_tn_world_desc' visibility='default' elf-symbol-id='a_tn_world_desc'/>
    <var-decl name='a_tn_system_desc' type-id='21880f4b' mangled-name='a_tn_system_desc' visibility='default' elf-symbol-id='a_tn_system_desc'/>
    <var-decl name='a_tn_cache_desc' type-id='16a7761a' mangled-name='a_tn_cache_desc' visibility='default' elf-symbol-id='a_tn_cache_desc'/>
    <var-decl name='a_tn_bridge_desc' type-id='1877c91f' mangled-name='a_tn_bridge_desc' visibility='default' elf-symbol-id='a_tn_bridge_desc'/>
    <var-decl name='a_tn_behaviour_desc' type-id='fcd73dfd' mangled-name='a_tn_behaviour_desc' visibility='default' elf-symbol-id='a_tn_behaviour_desc'/>
    <var-decl name='a_tn_handler_desc' type-id='5cb5a554' mangled-name='a_tn_handler_desc' visibility='default' elf-symbol-id='a_tn_handler_desc'/>
    <var-decl name='a_tn_hooks_desc' type-id='b3d7991c' mangled-name='a_tn_hooks_desc' visibility='default' elf-symbol-id='a_tn_hooks_desc'/>
    <var-decl name='a_tn_state_desc' type-id='7fa1564f' mangled-name='a_tn_state_desc' visibility='default' elf-symbol-id='a_tn_state_desc'/>
    <var-decl name='a_tn_outbox_' type-id='4df230c6' mangled-name='a_tn_outbox_' visibility='default' elf-symbol-id='a_tn_outbox_'/>
    <var-decl name='a_tn_step' type-id='2f947c92' mangled-name='a_tn_step' visibility='default' elf-symbol-id='a_tn_step'/>
    <var-decl name='a_tn_override' type-id='7ad8ecc0' mangled-name='a_tn_override' visibility='default' elf-symbol-id='a_tn_override'/>
    <var-decl name='a_tn_spawn_desc' type-id='11f5def1' mangled-name='a_tn_spawn_desc' visibility='default' elf-symbol-id='a_tn_spawn_desc'/>
    <var-decl name='a_tn_directory_' type-id='c4e7a4e4' mangled-name='a_tn_directory_' visibility='default' elf-symbol-id='a_tn_directory_'/>
    <var-decl name='a_tn_passes_' type-id='7d270a7e' mangled-name='a_tn_passes_' visibility='default' elf-symbol-id='a_tn_passes_'/>
    <var-decl name='a_tn_store_query' type-id='78f0b096' mangled-name='a_tn_store_query' visibility='default' elf-symbol-id='a_tn_store_query'/>
    <var-decl name='a_tn_store_desc' type-id='5771e90b' mangled-name='a_tn_store_desc' visibility='default' elf-symbol-id='a_tn_store_desc'/>
    <var-decl name='a_tn_tile_layer' type-id='1a7cbcba' mangled-name='a_tn_tile_layer' visibility='default' elf-symbol-id='a_tn_tile_layer'/>
    <var-decl name='a_tn_tile' type-id='c983c9a4' mangled-name='a_tn_tile' visibility='default' elf-symbol-id='a_tn_tile'/>
    <var-decl name='a_tn_entity' type-id='29f1354b' mangled-name='a_tn_entity' visibility='default' elf-symbol-id='a_tn_entity'/>
    <var-decl name='a_tn_being' type-id='03334717' mangled-name='a_tn_being' visibility='default' elf-symbol-id='a_tn_being'/>
    <var-decl name='a_tn_shape' type-id='92cb6da5' mangled-name='a_tn_shape' visibility='default' elf-symbol-id='a_tn_shape'/>
    <var-decl name='a_tn_concept' type-id='c506c9bc' mangled-name='a_tn_concept' visibility='default' elf-symbol-id='a_tn_concept'/>
    <var-decl name='a_tn_scene' type-id='18166d98' mangled-name='a_tn_scene' visibility='default' elf-symbol-id='a_tn_scene'/>
    <var-decl name='a_tn_text' type-id='8eef40c7' mangled-name='a_tn_text' visibility='default' elf-symbol-id='a_tn_text'/>
    <var-decl name='a_tn_asset' type-id='3e90ce00' mangled-name='a_tn_asset' visibility='default' elf-symbol-id='a_tn_asset'/>
    <var-decl name='a_tn_list' type-id='8e0d5e78' mangled-name='a_tn_list' visibility='default' elf-symbol-id='a_tn_list'/>
    <var-decl name='a_tn_field' type-id='77b7c45c' mangled-name='a_tn_field' visibility='default' elf-symbol-id='a_tn_field'/>
    <var-decl name='a_tn_type' type-id='96f6bbf8' mangled-name='a_tn_type' visibility='default' elf-symbol-id='a_tn_type'/>
    <var-decl name='a_tn_types' type-id='31693bd1' mangled-name='a_tn_types' visibility='default' elf-symbol-id='a_tn_types'/>
    <var-decl name='a_tn_window_desc' type-id='a4e115d4' mangled-name='a_tn_window_desc' visibility='default' elf-symbol-id='a_tn_window_desc'/>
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
    <function-type size-in-bits='64' id='0a27ccae'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='b430d548'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='dd213461'/>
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
    <function-type size-in-bits='64' id='769d2c53'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='54e478f0'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='a6c45d85'/>
    </function-type>
    <function-type size-in-bits='64' id='9efbfb11'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='9da381c4'/>
    </function-type>
    <function-type size-in-bits='64' id='24ffd81c'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='301b71d3'/>
      <parameter type-id='90421557'/>
      <parameter type-id='f75a6112'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='f351d775'>
      <parameter type-id='e145644d'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='8f92235e'/>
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
    <function-type size-in-bits='64' id='468bdd0c'>
      <parameter type-id='a70ca7cb'/>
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
    <function-type size-in-bits='64' id='23b85217'>
      <parameter type-id='e3df8030'/>
      <parameter type-id='54e478f0'/>
      <parameter type-id='1dc83952'/>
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
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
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
    <function-type size-in-bits='64' id='fda39aa9'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c50c6191'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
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
    <function-type size-in-bits='64' id='0c42770c'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='12e20eed'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='2922fb19'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='2922fb1a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9da381c4'/>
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
    <function-type size-in-bits='64' id='7d4978bf'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='1ed1e4ce'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='95e97e5e'/>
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
    <function-type size-in-bits='64' id='b469976e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>

pointmill_part(formats
  block_buffer.cpp byte_stream.cpp counted_lists.cpp format_names.cpp forms.cpp gnark_srs.cpp
  hex.cpp json_scanner.cpp kzg_json.cpp kzg_text.cpp messages.cpp plain_lists.cpp point_file.cpp
  point_shapes.cpp record_list.cpp records.cpp scalars.cpp scratch_file.cpp section_reader.cpp
  shard_cutter.cpp shard_reader.cpp snarkjs_file.cpp snarkjs_layouts.cpp snarkjs_reader.cpp
  text_list.cpp text_reader.cpp)
target_compile_definitions(pointmill_formats PRIVATE _FILE_OFFSET_BITS=64)

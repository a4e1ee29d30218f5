external_data_sources:
  bucket: {source_type: ObjectStorage, location: "https://storage.example.test/", auth_method: NONE}

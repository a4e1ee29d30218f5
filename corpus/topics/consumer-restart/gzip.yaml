topics:
  clicks:
    schema: case_dir
    consumers:
      reports: {supported_codecs: [raw, gzip]}

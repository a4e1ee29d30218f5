topics:
  clicks:
    schema: case_dir
    consumers:
      reports: {}

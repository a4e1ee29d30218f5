tables:
  books:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      title: {type: Utf8, not_null: true}
      year: {type: Int32}
    indexes:
      by_year: {fields: [year, title]}
      one_title: {fields: [title], unique: true}

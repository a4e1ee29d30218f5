tables:
  books:
    schema: case_dir
    columns:
      id: {type: Uint64, primary: true}
      title: {type: Utf8, not_null: true}
      shelf: {type: Utf8}
    indexes:
      by_shelf: {fields: [shelf], include: [title]}
      one_title: {fields: [title], unique: true}

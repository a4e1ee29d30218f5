tables: {}

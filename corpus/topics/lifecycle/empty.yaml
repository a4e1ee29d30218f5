topics: {}

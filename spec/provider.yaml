# Ptah gives the engine ydb to this id alone, so an independent implementation reports it too.
id: github.com/stokaro/ptah-ydb-plugin
version: 0.1.0
semantic_identity: ydb-java-1
engine: ydb
aliases: [ydbs]
min_contract: "25.7"

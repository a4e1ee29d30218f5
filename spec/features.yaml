# The contract features the provider lists. Add one only when it works.
# A two-way feature is dropped for a host that does not list it; a host that leaves out what a
# remaining feature needs is refused at Describe.
data.read-rows: {}
data.render-writes: {}
data.seeds: {}
data.type-rows: {}
database.context: {two_way: true}
embeddings.store: {two_way: true}
engine.connection-capability-source: {two_way: true}
database.dev: {}
database.dev-cleanup: {}
database.dev-realms: {two_way: true, only: engine, needs: [database.dev]}
database.dev-replay-guard: {}
database.dev-replay-trust: {two_way: true, needs: [database.dev-replay-guard]}
engine.default-capabilities: {two_way: true}
errors.reasons: {two_way: true}
lint.migrations: {}
lint.statement-facts: {two_way: true}
models.compare: {}
models.compare-counts: {two_way: true}
models.current-context: {two_way: true}
models.declared-facets: {two_way: true}
# This and planning.table-outlines let a service ask for what another holds, or for less. None asks:
# one service compares every object, and one plans everything.
models.declared-objects: {two_way: true}
models.declared-relations: {two_way: true}
models.omission-counts: {two_way: true, needs: [models.report-counts]}
models.own-predecessors: {two_way: true}
models.plan: {}
models.predecessors: {two_way: true}
models.references: {two_way: true}
models.report-counts: {two_way: true}
models.reverse: {two_way: true}
planning.context-inventory: {two_way: true, needs: [planning.object-context]}
planning.index-renames: {two_way: true, needs: [schema.observed-indexes]}
planning.lifecycle: {two_way: true}
planning.object-context: {two_way: true}
planning.policy: {two_way: true}
planning.primary-key-changes: {two_way: true, needs: [schema.observed-primary-keys]}
planning.statement-style: {two_way: true, needs: [planning.policy]}
planning.table-outlines: {two_way: true}
query.dialect: {two_way: true, only: host}
planning.table-grants: {two_way: true, needs: [schema.common-objects]}
render.omissions: {two_way: true}
render.text-units: {two_way: true}
schema.columns: {two_way: true}
schema.common-access: {two_way: true, needs: [schema.common-objects]}
schema.common-objects: {two_way: true}
schema.database-kinds: {two_way: true}
schema.declarations: {two_way: true}
schema.enum-columns: {two_way: true}
schema.index-methods: {two_way: true, needs: [schema.observed-indexes]}
schema.inspect: {}
schema.observed-columns: {two_way: true}
schema.observed-index-facets: {two_way: true, needs: [schema.observed-indexes]}
schema.observed-indexes: {two_way: true, needs: [schema.observed-columns]}
schema.observed-primary-keys: {two_way: true, needs: [schema.observed-columns]}
schema.password-inputs: {two_way: true, needs: [schema.common-objects, units.sensitive-inputs]}
schema.prepare-tables: {}
schema.project-table-creations: {}
schema.read-sql: {}
schema.read-sql-undeclared: {two_way: true}
schema.render: {}
schema.reserved-repeatable-record: {two_way: true, needs: [sessions.repeatable-record]}
schema.role-scope-reasons: {two_way: true, needs: [schema.common-objects]}
schema.reserved-seeds: {two_way: true}
schema.sql-facets: {two_way: true}
schema.subtree-coverage: {two_way: true}
schema.unread-tables: {two_way: true}
schema.validate: {}
schema.view-query-equivalence: {}
scope.selections: {two_way: true}
sessions.history: {}
sessions.locks: {}
sessions.migration-metadata: {}
sessions.repeatable-record: {two_way: true}
sessions.statements: {}
sessions.transactions: {}
sessions.typed-arguments: {two_way: true, only: provider}
source.decode: {}
source.encode: {}
source.encode-groups: {two_way: true}
source.entry-keys: {two_way: true}
source.go-placements: {two_way: true}
source.hcl: {two_way: true}
source.hcl-platform: {two_way: true, needs: [source.hcl]}
source.index-kinds: {two_way: true}
source.sql-role-passwords: {two_way: true, needs: [schema.common-objects]}
source.limits: {two_way: true}
sql.analyze: {only: provider}
sql.scan: {}
transport.large-messages: {two_way: true}
transport.shared-coverage: {two_way: true}
units.execute: {}
units.migration-split: {two_way: true}
units.sensitive-inputs: {two_way: true}
units.statement-timeout: {two_way: true, only: provider}
values.context: {two_way: true}
values.convert: {}
values.normalize: {}

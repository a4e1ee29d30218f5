# YDB's permissions, each with the keywords that GRANT takes for it.
# `describes` marks those that include the right to describe an object.
ydb.database.connect: {keywords: CONNECT}
ydb.database.create: {keywords: CREATE}
ydb.database.drop: {keywords: DROP}
ydb.granular.select_row: {keywords: SELECT ROW}
ydb.granular.update_row: {keywords: UPDATE ROW}
ydb.granular.erase_row: {keywords: ERASE ROW}
ydb.granular.read_attributes: {keywords: SELECT ATTRIBUTES}
ydb.granular.write_attributes: {keywords: MODIFY ATTRIBUTES}
ydb.granular.create_directory: {keywords: CREATE DIRECTORY}
ydb.granular.create_table: {keywords: CREATE TABLE}
ydb.granular.create_queue: {keywords: CREATE QUEUE}
ydb.granular.remove_schema: {keywords: REMOVE SCHEMA}
ydb.granular.describe_schema: {keywords: DESCRIBE SCHEMA, describes: true}
ydb.granular.alter_schema: {keywords: ALTER SCHEMA}
ydb.access.grant: {keywords: GRANT}
ydb.tables.read: {keywords: SELECT TABLES}
ydb.tables.modify: {keywords: MODIFY TABLES}
ydb.generic.list: {keywords: LIST, describes: true}
ydb.generic.read: {keywords: SELECT, describes: true}
ydb.generic.write: {keywords: INSERT}
ydb.generic.use_legacy: {keywords: USE LEGACY, describes: true}
ydb.generic.use: {keywords: USE, describes: true}
ydb.generic.manage: {keywords: MANAGE}
ydb.generic.full_legacy: {keywords: FULL LEGACY, describes: true}
ydb.generic.full: {keywords: FULL, describes: true}

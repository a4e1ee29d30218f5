package ptahydb.sandbox.rpc;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.query.DataSources;
import ptahydb.sandbox.query.ExternalTables;
import ptahydb.sandbox.scheme.SchemePath;
import ptahydb.sandbox.scheme.SchemeTree;
import tools.jackson.databind.json.JsonMapper;

/** The table service's descriptions of data sources and external tables, by field number. */
public record ExternalRpcs(SchemeTree tree, Release release) {

  public void route(Routes routes) {
    routes.description(
        "Ydb.Table.V1.TableService/DescribeExternalDataSource",
        "Ydb.Table.DescribeExternalDataSourceResult",
        this::source);
    routes.description(
        "Ydb.Table.V1.TableService/DescribeExternalTable",
        "Ydb.Table.DescribeExternalTableResult",
        this::table);
  }

  private Raw source(SchemePath path) {
    DataSources.DataSource source = tree.get(path, DataSources.DataSource.class);
    Map<String, String> properties = new TreeMap<>(source.properties());
    List<String> references =
        new DataSources(tree, release).references(path).stream().map(SchemePath::toString).toList();
    properties.put("REFERENCES", JsonMapper.shared().writeValueAsString(references));
    return withMap(
        Raw.EMPTY.with(1, tree.show(path)).with(2, source.type()).with(3, source.location()),
        4,
        properties);
  }

  private Raw table(SchemePath path) {
    ExternalTables.ExternalTable table = tree.get(path, ExternalTables.ExternalTable.class);
    Raw result =
        Raw.EMPTY
            .with(1, tree.show(path))
            .with(2, "ObjectStorage")
            .with(3, table.source().toString())
            .with(4, table.location());
    for (var column : table.columns()) {
      result = result.with(5, column);
    }
    return withMap(result, 6, table.content());
  }

  private static Raw withMap(Raw message, int number, Map<String, String> map) {
    Raw result = message;
    for (Map.Entry<String, String> entry : map.entrySet()) {
      result = result.with(number, Raw.EMPTY.with(1, entry.getKey()).with(2, entry.getValue()));
    }
    return result;
  }
}

package ptahydb.workbench.export;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import ptahydb.wire.DeclaredColumn;
import ptahydb.wire.DeclaredIndex;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.EncodeLoss;
import ptahydb.wire.SQLGrant;
import ptahydb.wire.SQLRole;
import ptahydb.wire.SQLView;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.wire.SourceFragment;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;

/** What a read found, as a YAML schema: Ptah's own keys, and those that the provider writes. */
public final class YamlExport {
  private final YamlTree root = new YamlTree();
  private final Map<String, YamlTree> bound = new HashMap<>();

  private YamlExport() {}

  /** YAML claims every model, so applying a file that lost a value would drop it. */
  public static String of(Target target, DesiredSchema read) {
    Encoding encoding = Encoding.of(target, read, Format.YAML);
    if (encoding.reply().getLossesCount() > 0) {
      throw new Failure(
          "%s",
          String.join(
              "; ",
              encoding.reply().getLossesList().stream().map(EncodeLoss::getMessage).toList()));
    }
    var export = new YamlExport();
    read.tables().forEach(export::addTable);
    encoding.fragments().forEach(export::addFragment);
    read.common().getViewsList().forEach(export::addView);
    read.common().getRolesList().forEach(export::addRole);
    read.common().getGrantsList().forEach(export::addGrant);
    return export.root.toString();
  }

  private void addTable(Key key, DeclaredTable table) {
    boolean atRoot = key.schema().isEmpty();
    YamlTree entry =
        root.child("tables").child(atRoot ? key.name() : key.schema() + "/" + key.name());
    bound.put(Encoding.bindingOf(key), entry);
    entry.text("name", atRoot ? "" : key.name());
    entry.text("schema", key.schema());
    entry.text("comment", table.getComment());
    entry.list("primary_key", table.getPrimaryKeyList());
    table
        .getColumnsList()
        .forEach(column -> addColumn(entry.child("columns").child(column.getName()), column));
    for (DeclaredIndex index : table.getIndexesList()) {
      YamlTree written = entry.child("indexes").child(index.getName());
      written.text("type", index.getType());
      written.list("columns", index.getFieldsList());
      written.list("include", index.getIncludeColumnsList());
      written.flag("unique", index.getUnique());
      written.text("comment", index.getComment());
    }
  }

  private static void addColumn(YamlTree entry, DeclaredColumn column) {
    entry.text("type", column.getType());
    entry.flag("not_null", !column.getNullable());
    entry.flag("auto_increment", column.getAutoIncrement());
    entry.text("identity_generation", column.getIdentityGeneration());
    entry.text("identity_start", column.getIdentityStart());
    entry.text("identity_increment", column.getIdentityIncrement());
    if (column.getDefaultSet()) {
      entry.literal("default", column.getDefaultValue());
    }
    entry.text("default_expr", column.getDefaultExpression());
    entry.text("comment", column.getComment());
  }

  private void addFragment(SourceFragment fragment) {
    YamlTree site =
        fragment.getBindingId().isEmpty()
            ? root
            : Objects.requireNonNull(bound.get(fragment.getBindingId()));
    if (fragment.hasSubject()) {
      boolean column = fragment.getSubject().getKind().equals(Key.COLUMN);
      site = site.child(column ? "columns" : "indexes").child(fragment.getSubject().getName());
    }
    if (fragment.hasIndexKind()) {
      site.addAll(fragment.getInheritedAttributes().getEntriesList());
      site.addAll(fragment.getValue().getMapping().getEntriesList());
      return;
    }
    String[] key = fragment.getYamlKey().getKey().split("\\.", 2);
    if (key.length == 1) {
      site.value(key[0], fragment.getValue());
    } else if (fragment.getValue().getMapping().getEntriesCount() > 0) {
      site.child(key[0]).value(key[1], fragment.getValue());
    }
  }

  private void addView(SQLView view) {
    YamlTree entry = root.child("views").child(qualified(view.getSchema(), view.getName()));
    entry.text("body", view.getBody());
    entry.text("comment", view.getComment());
  }

  private void addRole(SQLRole role) {
    YamlTree entry = root.child("roles").child(role.getName());
    entry.flag("group", role.getGroup());
    entry.flag("login", role.getLogin());
    entry.list("member_of", role.getMemberOfList());
  }

  private void addGrant(SQLGrant grant) {
    String kind = grant.getTarget().getKind();
    String name =
        kind.equals("schema")
            ? grant.getTarget().getName()
            : qualified(grant.getTarget().getSchema(), grant.getTarget().getName());
    String key =
        String.join(
            " ", grant.getRole(), String.join(",", grant.getPrivilegesList()), "on", kind, name);
    YamlTree entry = root.child("grants").child(key.strip());
    entry.text("role", grant.getRole());
    entry.list("privileges", grant.getPrivilegesList());
    entry.flag("on_database", kind.equals("database"));
    entry.text("on_" + kind.replace(' ', '_'), name);
    entry.flag("with_option", grant.getWithGrantOption());
  }

  /** Ptah's {@code schema.name}, in which a part with a dot or a quote is quoted. */
  private static String qualified(String schema, String name) {
    return schema.isEmpty() ? quoted(name) : quoted(schema) + "." + quoted(name);
  }

  private static String quoted(String part) {
    return part.matches("[^.\"]*") ? part : '"' + part.replace("\"", "\"\"") + '"';
  }
}

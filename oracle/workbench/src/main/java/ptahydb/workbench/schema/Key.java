package ptahydb.workbench.schema;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonPart;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ObservedTable;
import ptahydb.wire.Reference;
import ptahydb.wire.SQLView;

/** What makes two identities the same object: the kind and the normalized parts. */
public record Key(
    String kind,
    String database,
    String catalog,
    String schema,
    List<String> path,
    String parent,
    String name,
    List<String> signature)
    implements Comparable<Key> {

  public static final String TABLE = "table";
  public static final String COLUMN = "column";
  public static final String INDEX = "index";
  public static final String VIEW = "view";
  public static final String PRIMARY_KEY = "primary key";

  private static final Comparator<Key> ORDER =
      Comparator.comparing(Key::kind)
          .thenComparing(Key::database)
          .thenComparing(Key::catalog)
          .thenComparing(Key::schema)
          .thenComparing(key -> String.join("\0", key.path))
          .thenComparing(Key::parent)
          .thenComparing(Key::name)
          .thenComparing(key -> String.join("\0", key.signature));

  public static Key of(ComparisonIdentity identity) {
    return new Key(
        identity.getKind(),
        identity.getDatabase().getNormalized(),
        identity.getCatalog().getNormalized(),
        identity.getSchema().getNormalized(),
        identity.getPathList().stream().map(ComparisonPart::getNormalized).toList(),
        identity.getParent().getNormalized(),
        identity.getName().getNormalized(),
        identity.getSignatureList().stream().map(ComparisonPart::getNormalized).toList());
  }

  public static Key of(DeclaredTable table) {
    return table(table.getSchema(), table.getName());
  }

  public static Key of(ObservedTable table) {
    return table(table.getSchema(), table.getName());
  }

  public static Key of(SQLView view) {
    return object(VIEW, view.getSchema(), view.getName());
  }

  /** A common object; a column or an index has its table as its path. */
  public static Key of(Reference object) {
    return object.getPathCount() == 0
        ? object(object.getKind(), object.getSchema(), object.getName())
        : table(object.getSchema(), object.getPath(0)).child(object.getKind(), object.getName());
  }

  public static Key object(String kind, String schema, String name) {
    return new Key(kind, "", "", schema, List.of(), "", name, List.of());
  }

  /**
   * Whether {@code --schemas} names a schema. The root's name is empty, so a slash stands for it.
   */
  public static boolean isSelected(List<String> schemas, String schema) {
    return schemas.contains(schema.isEmpty() ? "/" : schema);
  }

  public static Key table(String schema, String name) {
    return object(TABLE, schema, name);
  }

  /** A column, an index or a constraint of this table. */
  public Key child(String childKind, String childName) {
    return new Key(childKind, database, catalog, schema, path, name, childName, List.of());
  }

  /** This table's primary key, whatever it is called. */
  public Key primaryKey() {
    return child(PRIMARY_KEY, "PRIMARY KEY");
  }

  /** Something that this has and that a step writes on its own, such as its comment. */
  public Key resource(String resourceKind) {
    return new Key(resourceKind, database, catalog, schema, List.of(kind), parent, name, signature);
  }

  /** As a change of a common object names it. */
  public Reference reference(String engine) {
    return Reference.newBuilder()
        .setEngine(engine)
        .setKind(kind)
        .setSchema(schema)
        .addAllPath(parent.isEmpty() ? List.of() : List.of(parent))
        .setName(name)
        .build();
  }

  /** The table this is or belongs to. */
  public Optional<Key> owningTable() {
    if (kind.equals(TABLE)) {
      return Optional.of(this);
    }
    return parent.isEmpty()
        ? Optional.empty()
        : Optional.of(new Key(TABLE, database, catalog, schema, path, "", parent, List.of()));
  }

  /** As Ptah sends it: every part present, even an empty one. */
  public ComparisonIdentity identity() {
    return ComparisonIdentity.newBuilder()
        .setKind(kind)
        .setDatabase(exact(database))
        .setCatalog(exact(catalog))
        .setSchema(exact(schema))
        .addAllPath(path.stream().map(Key::exact).toList())
        .setParent(exact(parent))
        .setName(exact(name))
        .addAllSignature(signature.stream().map(Key::exact).toList())
        .build();
  }

  /** Ptah's spelling, such as {@code shop.orders}. */
  public String qualifiedName() {
    return Stream.of(database, schema, parent, name)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("."));
  }

  @Override
  public int compareTo(Key other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return kind.substring(kind.lastIndexOf('/') + 1) + " " + qualifiedName();
  }

  private static ComparisonPart exact(String text) {
    return ComparisonPart.newBuilder().setSource(text).setNormalized(text).build();
  }
}

package ptahydb.workbench.schema;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ptahydb.wire.ComparisonIdentity;
import ptahydb.wire.ComparisonPart;
import ptahydb.wire.ComparisonRecord;
import ptahydb.wire.ComparisonSubjectCoverage;
import ptahydb.wire.Engine;
import ptahydb.wire.ModelSubjectCoverage;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.Reference;
import ptahydb.wire.ScopeSelection;
import ptahydb.workbench.Failure;

/** Turns the references of one source or one read into the identities Ptah compares. */
public final class Subjects {

  private final String engine;
  private final String database;
  private final Set<String> selectedKinds;

  /** {@code database} is the session's for a read, and empty for a source file. */
  public Subjects(Engine engine, String database) {
    this.engine = engine.getId();
    this.database = database;
    this.selectedKinds =
        engine.getScopeSelectionsList().stream()
            .map(ScopeSelection::getKind)
            .collect(Collectors.toSet());
  }

  public boolean selects(String kind) {
    return selectedKinds.contains(kind);
  }

  public ComparisonRecord record(NormalizedValue value) {
    return ComparisonRecord.newBuilder()
        .setKind(value.getValue().getKind())
        .setSubject(identity(value.getValue().getOwner(), value.getNormalizedOwner()))
        .addTargets(engine)
        .setValue(value)
        .build();
  }

  public List<ComparisonSubjectCoverage> claims(List<ModelSubjectCoverage> claims) {
    return claims.stream()
        .map(claim ->
            ComparisonSubjectCoverage.newBuilder()
                .setKind(claim.getKind())
                .setSubject(identity(claim.getSubject(), claim.getNormalizedSubject()))
                .setKnowledge(claim.getKnowledge())
                .addTargets(engine)
                .build())
        .toList();
  }

  public ComparisonIdentity identity(Reference source, Reference normalized) {
    return switch (source.getKind()) {
      case Key.TABLE, Key.COLUMN, Key.INDEX -> common(source, normalized).identity();
      default -> nativeObject(source, normalized);
    };
  }

  public static ComparisonPart part(String source, String normalized) {
    return ComparisonPart.newBuilder().setSource(source).setNormalized(normalized).build();
  }

  private Key common(Reference source, Reference normalized) {
    boolean table = source.getKind().equals(Key.TABLE);
    Reference expected =
        Reference.newBuilder()
            .setEngine(engine)
            .setDatabase(database)
            .setSchema(source.getSchema())
            .addAllPath(table ? List.of() : source.getPathList())
            .setKind(source.getKind())
            .setName(source.getName())
            .build();
    if (!expected.equals(source.toBuilder().clearDisplayName().build())
        || !expected.equals(normalized.toBuilder().clearDisplayName().build())
        || (!table && source.getPathCount() != 1)) {
      throw Failure.rejected(
          "the %s %s must have the database \"%s\", no catalog or overload, %s, and the same"
              + " normalized form",
          source.getKind(),
          source.getName(),
          database,
          table ? "no path" : "its table as its path");
    }
    return table
        ? Key.table(source.getSchema(), source.getName())
        : Key.table(source.getSchema(), source.getPath(0))
            .child(source.getKind(), source.getName());
  }

  private ComparisonIdentity nativeObject(Reference source, Reference normalized) {
    if (source.getPathCount() != normalized.getPathCount()
        || source.getOverloadCount() != normalized.getOverloadCount()) {
      throw Failure.rejected("normalizing %s changed its number of parts", source.getName());
    }
    ComparisonIdentity.Builder identity =
        ComparisonIdentity.newBuilder()
            .setKind(source.getKind())
            .setDatabase(part(source.getDatabase(), normalized.getDatabase()))
            .setCatalog(part(source.getCatalog(), normalized.getCatalog()))
            .setSchema(part(source.getSchema(), normalized.getSchema()))
            .setParent(part("", ""))
            .setName(part(source.getName(), normalized.getName()));
    for (int i = 0; i < source.getPathCount(); i++) {
      identity.addPath(part(source.getPath(i), normalized.getPath(i)));
    }
    for (int i = 0; i < source.getOverloadCount(); i++) {
      identity.addSignature(part(source.getOverload(i), normalized.getOverload(i)));
    }
    // Only a kind with a scope selection loses the session's database, and so pairs with a source.
    if (selects(source.getKind())) {
      if (identity.getDatabase().equals(part(database, database))) {
        identity.setDatabase(part("", ""));
      }
      if (!identity.getDatabase().getSource().isEmpty()
          || !source.getCatalog().isEmpty()
          || source.getPathCount() + source.getOverloadCount() > 0) {
        throw Failure.rejected(
            "%s has parts that its scope selection cannot name", Key.of(identity.build()));
      }
    }
    return identity.build();
  }
}

package ptahydb.plugin.wire;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import ptahydb.engine.source.yql.YqlSchema;
import ptahydb.engine.source.yql.YqlSchema.Creation;
import ptahydb.engine.table.TableDeclaration;
import ptahydb.generated.SpecialIndexes;
import ptahydb.generated.YdbIndex;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Subject;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.SQLDeclaration;
import ptahydb.wire.SQLDocumentDeclarations;

/** What a load of YQL declares, in the host's common terms. */
public final class SqlDeclarations {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[.\"`\\[\\]]");

  private SqlDeclarations() {}

  public static DeclaredTable table(TableDeclaration table, Function<Subject, String> comments) {
    var declared =
        DeclaredTable.newBuilder()
            .setSchema(table.path().directory())
            .setName(table.path().name())
            .addAllPrimaryKey(table.key())
            .setComment(comments.apply(Subject.table(table.path())));
    for (TableDeclaration.Column column : table.columns()) {
      declared
          .addColumnsBuilder()
          .setName(column.name())
          .setComment(comments.apply(Subject.column(table.path(), column.name())))
          .setType(column.type())
          .setNullable(column.nullable())
          .setIdentityStart(column.identity().start())
          .setIdentityIncrement(column.identity().increment())
          .setDefaultValue(column.defaultValue())
          .setDefaultSet(column.defaultSet());
    }
    for (TableDeclaration.Index index : table.indexes()) {
      declared
          .addIndexesBuilder()
          .setName(index.name())
          .setComment(comments.apply(Subject.index(table.path(), index.name())))
          .setType(index.type())
          .setUnique(index.unique())
          .addAllFields(index.columns())
          .addAllIncludeColumns(index.cover());
    }
    return declared.build();
  }

  /** For each document, what the host checks a schema directory's files against each other by. */
  public static List<SQLDocumentDeclarations> of(YqlSchema schema, List<String> documentIds) {
    List<SQLDocumentDeclarations.Builder> documents =
        documentIds.stream()
            .map(id -> SQLDocumentDeclarations.newBuilder().setDocumentId(id))
            .toList();
    // Ptah's own reader lists the tables first, and the other objects kind by kind.
    Comparator<Creation> byKind =
        Comparator.comparing(it -> it.noun().equals(Subject.TABLE) ? "" : it.noun());
    for (Creation creation : schema.creations().stream().sorted(byKind).toList()) {
      SQLDocumentDeclarations.Builder document = documents.get(creation.document());
      SQLDeclaration declaration =
          declaration(
              creation.noun(),
              creation.noun().equals(Creation.CHANGEFEED)
                  ? qualified(SchemePath.of(creation.path().directory()))
                      + "."
                      + creation.path().name()
                  : qualified(creation.path()));
      if (!creation.repeated()) {
        document.addObjects(declaration);
      }
      if (creation.guarded()) {
        document.addGuards(declaration);
      }
      if (creation.noun().equals(Subject.TABLE)) {
        document.addTablesBuilder().setName(declaration.getName()).setGuarded(creation.guarded());
      }
    }
    for (YqlSchema.Table table : schema.tables()) {
      String owner = qualified(table.declaration().path());
      for (TableDeclaration.Index index : table.declaration().indexes()) {
        documents
            .get(table.origin().document())
            .addObjects(declaration(Subject.INDEX, owner + "." + index.name()));
      }
    }
    for (var sourced : schema.values()) {
      if (sourced.value().value() instanceof SpecialIndexes(List<YdbIndex> indexes)) {
        String owner = qualified(sourced.value().subject().path());
        indexes.forEach(index ->
            documents
                .get(sourced.origin().document())
                .addObjects(declaration(Subject.INDEX, owner + "." + index.name())));
      }
    }
    for (var role : schema.access().roles()) {
      documents
          .get(role.origin().document())
          .addObjects(declaration("role", role.principal().name()));
    }
    return documents.stream().map(document -> document.build()).toList();
  }

  private static SQLDeclaration declaration(String kind, String name) {
    return SQLDeclaration.newBuilder().setKind(kind).setName(name).build();
  }

  /** The quotes keep the table {@code a.b} apart from the table b in the directory a. */
  private static String qualified(SchemePath path) {
    return new SchemePath(quoted(path.directory()), quoted(path.name())).dotted();
  }

  private static String quoted(String part) {
    return NEEDS_QUOTES.matcher(part).find() ? '"' + part.replace("\"", "\"\"") + '"' : part;
  }
}

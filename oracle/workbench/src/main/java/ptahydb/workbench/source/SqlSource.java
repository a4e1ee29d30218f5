package ptahydb.workbench.source;

import com.google.protobuf.ByteString;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import ptahydb.wire.DatabaseContext;
import ptahydb.wire.DeclaredCommonObjects;
import ptahydb.wire.DeclaredTable;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.ReadSQLSchemaRequest;
import ptahydb.wire.SQLDeclaration;
import ptahydb.wire.SQLDiagnostic;
import ptahydb.wire.SQLDocument;
import ptahydb.wire.SQLDocumentDeclarations;
import ptahydb.wire.SQLSchema;
import ptahydb.wire.SQLTableStatement;
import ptahydb.wire.SourcePosition;
import ptahydb.wire.ValueInput.Representation;
import ptahydb.workbench.Failure;
import ptahydb.workbench.TextFiles;
import ptahydb.workbench.host.Target;
import ptahydb.workbench.schema.DesiredSchema;
import ptahydb.workbench.schema.Key;
import ptahydb.workbench.schema.Subjects;
import ptahydb.workbench.schema.Values;

/** Loads the SQL files of a command, which the provider reads as one script. */
final class SqlSource {

  private SqlSource() {}

  static DesiredSchema load(Target target, List<Path> files) {
    target.host().require("schema.read-sql", "reading a SQL schema");
    ReadSQLSchemaRequest.Builder request =
        ReadSQLSchemaRequest.newBuilder()
            .setDatabasePath(target.context().map(DatabaseContext::getSourceDatabase).orElse(""));
    for (Path file : files) {
      SQLDocument document =
          SQLDocument.newBuilder()
              .setId(Integer.toString(request.getDocumentsCount() + 1))
              .setPath(file.toString())
              .setText(read(file))
              .build();
      request
          .addDocuments(document)
          .addAllLimits(
              SqlHeader.limits(document, target.engine().getSqlSchema().getHeaderKindsList()));
    }
    SQLSchema read = target.call(ProviderGrpc.getReadSQLSchemaMethod(), request.build());
    refuseDiagnostics(request.getDocumentsList(), read.getDiagnosticsList());
    refuseRedeclarations(files, read.getDeclarationsList());
    refuseCommonObjects(read);
    Subjects subjects = new Subjects(target.engine(), "");
    return DesiredSchema.of(
            read.getTablesList().stream().map(SqlSource::asPtahKeepsIt).toList(),
            SourceCoverage.features(
                subjects,
                Stream.of(read.getNativeObjectsList(), read.getFacetsList())
                    .flatMap(envelopes ->
                        Values.normalize(target, Representation.DESIRED, envelopes).stream())
                    .map(subjects::record)
                    .toList(),
                read.getCoverage()))
        .with(
            DeclaredCommonObjects.newBuilder()
                .addAllViews(read.getViewsList())
                .addAllRoles(
                    read.getRolesList().stream().map(target.host().passwords()::keep).toList())
                .addAllGrants(read.getGrantsList())
                .build());
  }

  /** A failed {@code inspect > file} leaves an empty file, which must not drop everything. */
  static String read(Path file) {
    String text = TextFiles.read(file);
    if (TextFiles.withoutByteOrderMark(text).isBlank()) {
      throw new Failure("%s is empty; write a -- comment for an empty schema", file);
    }
    return text;
  }

  /** Ptah has nowhere to show a reading's warnings, so it refuses those too. */
  private static void refuseDiagnostics(List<SQLDocument> documents, List<SQLDiagnostic> found) {
    if (found.isEmpty()) {
      return;
    }
    SQLDiagnostic first =
        found.stream()
            .filter(one -> one.getSeverity() == SQLDiagnostic.Severity.ERROR)
            .findFirst()
            .orElse(found.getFirst());
    SQLDocument document = documents.get(Integer.parseInt(first.getDocumentId()) - 1);
    SourcePosition start = first.getSpan().getStart();
    ByteString bytes = document.getTextBytes();
    int offset = (int) start.getByteOffset();
    // The wire counts a column in bytes, and an editor in characters.
    String before =
        TextFiles.withoutByteOrderMark(
            bytes.substring(Math.max(0, offset - start.getColumn() + 1), offset).toStringUtf8());
    throw new Failure(
        "%s:%d:%d: %s",
        document.getPath(),
        start.getLine(),
        before.codePointCount(0, before.length()) + 1,
        first.getMessage());
  }

  private static void refuseRedeclarations(List<Path> files, List<SQLDocumentDeclarations> all) {
    Set<SQLDeclaration> earlier = new HashSet<>();
    for (int i = 0; i < files.size(); i++) {
      SQLDocumentDeclarations file = all.get(i);
      for (SQLTableStatement statement : file.getTablesList()) {
        if (statement.getDrop()) {
          earlier.remove(
              SQLDeclaration.newBuilder().setKind(Key.TABLE).setName(statement.getName()).build());
        }
      }
      Set<SQLDeclaration> guarded = Set.copyOf(file.getGuardsList());
      for (SQLDeclaration object : file.getObjectsList()) {
        if (earlier.contains(object) && !guarded.contains(object)) {
          throw new Failure(
              "%s declares the %s %s, which an earlier file already does",
              files.get(i), object.getKind(), object.getName());
        }
      }
      earlier.addAll(file.getObjectsList());
    }
  }

  private static void refuseCommonObjects(SQLSchema read) {
    if (read.getSequencesCount() + read.getEnumsCount() + read.getNamespacesCount() > 0) {

      throw new Failure("the workbench does not load sequences, enums or schemas");
    }
  }

  private static DeclaredTable asPtahKeepsIt(DeclaredTable table) {
    if (table.getFeatures().getSerializedSize() > 0) {
      throw Failure.rejected("%s carries its facets inside it in a SQL reading", Key.of(table));
    }
    String qualified = Key.of(table).qualifiedName();
    DeclaredTable.Builder kept = table.toBuilder();
    kept.getIndexesBuilderList().stream()
        .filter(index -> index.getTableName().isEmpty())
        .forEach(index -> index.setTableName(qualified));
    kept.getConstraintsBuilderList().stream()
        .filter(constraint -> constraint.getTable().isEmpty())
        .forEach(constraint -> constraint.setTable(qualified));
    return kept.build();
  }
}

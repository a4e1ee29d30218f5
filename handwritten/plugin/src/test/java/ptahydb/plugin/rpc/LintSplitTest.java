package ptahydb.plugin.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static ptahydb.plugin.rpc.Lints.up;
import static ptahydb.wire.LintFact.LINT_FACT_REBUILD_DROP;
import static ptahydb.wire.LintFact.LINT_FACT_REBUILD_RENAME;
import static ptahydb.wire.LintFact.LINT_FACT_STATEFUL_DROP;
import static ptahydb.wire.LintFact.LINT_FACT_STATEMENT_KIND;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import ptahydb.engine.ReleaseLines;
import ptahydb.engine.plan.TableChange;
import ptahydb.engine.plan.TableFeeds;
import ptahydb.engine.plan.TablePlanner;
import ptahydb.generated.ColumnFamilies;
import ptahydb.generated.ColumnStorage;
import ptahydb.generated.RowTableProperties;
import ptahydb.generated.TableColumn;
import ptahydb.generated.YdbTable;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.plan.Effect;
import ptahydb.kernel.plan.Step.HostStep;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.type.ColumnType;
import ptahydb.wire.AnnotateLintRequest;
import ptahydb.wire.LintEffect;
import ptahydb.wire.LintFact;
import ptahydb.wire.LintFile;
import ptahydb.wire.LintStatement;
import ptahydb.wire.SplitLint;
import ptahydb.wire.SplitLintRequest;

/** The statements and facts of a split and of an annotation. */
class LintSplitTest {
  private static final String TABLE = "CREATE TABLE t (id Uint64, a Utf8, PRIMARY KEY (id))";
  private static final String REBUILD =
      """
      CREATE TABLE fresh (id Utf8, a Utf8, PRIMARY KEY (id));
      ALTER TABLE fresh ALTER INDEX i SET (AUTO_PARTITIONING_BY_LOAD = ENABLED);
      INSERT INTO fresh (id, a) SELECT Unwrap(CAST(`id` AS Utf8), 'x') AS id, a FROM t;
      ALTER TABLE t DROP CHANGEFEED feed;
      ALTER TABLE t RENAME TO old;
      ALTER TABLE fresh RENAME TO t;
      ALTER TOPIC `t/feed` ADD CONSUMER c;
      DROP TABLE old;
      """;

  private static List<LintStatement> statements(String sql) {
    return Lints.split(up(1, sql)).getFiles(0).getStatementsList();
  }

  @Test
  void aStatementRunsFromItsFirstTokenToItsLastInBytes() {
    assertThat(statements("\uFEFF-- я\r\nselect/**/`Я`,  'a;' ;;\r\nDO BEGIN a; END DO"))
        .extracting(
            LintStatement::getStart,
            LintStatement::getEnd,
            LintStatement::getLine,
            LintStatement::getCanonical)
        .containsExactly(
            tuple(10, 31, 2, "SELECT `Я`, 'a;'"), tuple(36, 54, 3, "DO BEGIN A; END DO"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void commentsAreThoseRightAboveAStatement(String lineEnd) {
    String sql =
        """
        -- about the file

        -- one
        /* two
        lines */ a /* inside */ b; -- trailing
        -- three
        c; /* beside */ d;
        -- apart

        e
        """;

    assertThat(statements(sql.replace("\n", lineEnd)))
        .extracting(statement -> String.join("|", statement.getCommentsList()))
        .containsExactly("-- one|/* two" + lineEnd + "lines */", "-- three", "", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          DROP TOPIC IF EXISTS `a/b`         | STATEFUL_DROP TOPIC a/b, SAFETY_EFFECT DESTRUCTIVE, SCHEMA DROP TOPIC a/b
          DROP ASYNC REPLICATION r CASCADE   | STATEFUL_DROP ASYNC REPLICATION r, SAFETY_EFFECT DESTRUCTIVE, SCHEMA DROP ASYNC r
          DROP ASYNC REPLICATION r           | SAFETY_EFFECT BEHAVIORAL, SCHEMA DROP ASYNC r
          drop coordination node n           | STATEFUL_DROP COORDINATION NODE n, SAFETY_EFFECT DESTRUCTIVE, SCHEMA DROP COORDINATION n
          DROP SECRET s                      | SAFETY_EFFECT DESTRUCTIVE, SCHEMA DROP SECRET s
          ALTER TOPIC t DROP CONSUMER c      | SAFETY_EFFECT DESTRUCTIVE, SCHEMA ALTER TOPIC t
          DROP TABLE t                       | SCHEMA DROP TABLE t
          CREATE 'secret'                    | SCHEMA CREATE
          CREATE TABLE $t (id Uint64)        | CREATE_TABLE CREATE TABLE $t, MISSING_PRIMARY_KEY $t
          $x = 1                             | OTHER named expression
          (SELECT 1)                         | OTHER expression
          ALTER TABLE t ADD c Bool DEFAULT 1 | ALTER_TABLE ALTER TABLE t, REQUIRED_CAPABILITY COLUMN c t ADD COLUMN add_column_with_default
          ALTER TABLE t ADD INDEX i GLOBAL UNIQUE ON (a, `b`) | UNIQUE_INDEX i t a b ADD INDEX YDB: Duplicate key found, ALTER_TABLE ALTER TABLE t, REQUIRED_CAPABILITY INDEX i t ADD INDEX unique_index_on_existing_table
          """)
  void facts(String sql, String facts) {
    assertThat(statements(sql).getFirst().getEffectsList())
        .extracting(LintSplitTest::described)
        .containsExactly(facts.split(", ", -1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "CREATE "})
  void aKindFitsPtahsLineHoweverLongItsWord(String opening) {
    assertThat(statements(opening + "x".repeat(600)).getFirst().getEffectsList())
        .singleElement()
        .satisfies(effect -> assertThat(effect.getKind()).startsWith(opening + "XXX").hasSize(512));
  }

  private static String described(LintEffect effect) {
    boolean isKind = effect.getFact() == LINT_FACT_STATEMENT_KIND;
    return Stream.of(
            (isKind ? effect.getStatementClass() : effect.getFact()).toString(),
            effect.getImpactValue() == 0 ? "" : effect.getImpact().name(),
            effect.getKind(),
            effect.getObject(),
            effect.getTable(),
            String.join(" ", effect.getColumnsList()),
            effect.getClause(),
            effect.getFailure(),
            effect.getCapability())
        .filter(part -> !part.isEmpty())
        .map(part -> part.replaceFirst("LINT_(FACT|IMPACT|STATEMENT_CLASS)_", ""))
        .collect(Collectors.joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | nothing        | nothing            | RRD
          true  | a FROM t       | * FROM t           | RRD
          true  | , a FROM t     | , NULL AS a FROM t | RR
          true  | FROM t         | FROM t WHERE a > 0 | ''
          true  | FROM t         | FROM other         | ''
          true  | DROP TABLE old | DROP TABLE t       | ''
          true  | TABLE t DROP CHANGEFEED feed | TABLE fresh DROP COLUMN a | ''
          true  | INSERT INTO    | DROP TOPIC e; INSERT INTO | RRD
          true  | DROP TABLE old | ALTER TABLE u ADD c Bool; DROP TABLE old | RR
          true  | CREATE TABLE fresh | CREATE TABLE other | ''
          true  | ALTER TABLE t DROP CHANGEFEED feed | DELETE FROM fresh | ''
          false | nothing        | nothing            | RR
          false | fresh          | __ptah_rebuild_t   | RRD
          """)
  void aRebuildMustCopyAllThatItDrops(boolean known, String from, String to, String roles) {
    assertThat(rebuildRoles(known ? TABLE : "", REBUILD.replace(from, to))).isEqualTo(roles);
  }

  @ParameterizedTest
  @ValueSource(strings = {TABLE, ""})
  void thePlannersOwnRebuildIsRecognized(String earlier) {
    String plain = plannedRebuild();
    String withPlaceholder = plannedRebuild("b", "c", "d");

    assertThat(rebuildRoles(earlier, plain)).isEqualTo("RRD");
    assertThat(withPlaceholder).contains("SELECT 1");
    assertThat(rebuildRoles(earlier, withPlaceholder)).isEqualTo("RRD");
  }

  /** Retypes a column of {@link #TABLE}, and adds others in host steps that are no neighbours. */
  private static String plannedRebuild(String... added) {
    SchemePath path = SchemePath.of("t");
    List<TableColumn> declared =
        new ArrayList<>(List.of(column("id", "Uint64"), column("a", "Int64")));
    List<HostStep> hostSteps = new ArrayList<>();
    for (String name : added) {
      declared.add(column(name, "Utf8"));
      var creation = new Effect(Subject.column(path, name), Effect.Action.CREATE);
      hostSteps.add(new HostStep(2 * hostSteps.size(), List.of(creation)));
    }
    var change =
        new TableChange(
            path,
            Optional.of(table(List.of(column("id", "Uint64"), column("a", "Utf8")))),
            Optional.of(table(declared)),
            hostSteps,
            List.of(),
            Optional.empty(),
            TableFeeds.NONE);
    return new TablePlanner(
            ReleaseLines.defaults(ReleaseLines.newest()), "", true, "", Set.of(), Set.of())
        .plan(change).stream()
            .flatMap(step -> step.operation().statements().stream())
            .collect(Collectors.joining(";\n"));
  }

  private static YdbTable table(List<TableColumn> columns) {
    return new YdbTable(
        columns,
        List.of("id"),
        List.of(),
        ColumnFamilies.SHAPE.empty(),
        RowTableProperties.SHAPE.empty(),
        ColumnStorage.SHAPE.empty());
  }

  private static TableColumn column(String name, String type) {
    return new TableColumn(
        name, ColumnType.parse(type), false, Optional.empty(), Optional.empty(), Optional.empty());
  }

  /** An R for each rename and a D for each drop that is marked as a rebuild's. */
  private static String rebuildRoles(String earlier, String sql) {
    return Lints.split(up(1, earlier), up(2, sql)).getFiles(1).getStatementsList().stream()
        .map(statement -> statement.getEffects(0).getFact())
        .map(fact ->
            fact == LINT_FACT_REBUILD_RENAME ? "R" : fact == LINT_FACT_REBUILD_DROP ? "D" : "")
        .collect(Collectors.joining());
  }

  @Test
  void aHostWithoutStatementFactsGetsNone() {
    var rpcs = new LintRpcs(new Negotiated(Descriptions.forSilentHost()));
    SplitLint split =
        rpcs.split(
            SplitLintRequest.newBuilder().setEngine("ydb").addSources(up(1, "SELECT 1")).build());

    assertThat(split.getJudgedList()).hasSize(5).doesNotContain(LINT_FACT_STATEMENT_KIND);
    assertThat(split.getFiles(0).getStatements(0).getEffectsList()).isEmpty();
    assertThatThrownBy(() -> rpcs.annotate(annotation("a", LINT_FACT_STATEMENT_KIND)))
        .hasMessageContaining("Describe did not agree");
  }

  @Test
  void aFileThatIsNoYqlIsRefusedWithItsPlaceAndNoValue() {
    assertThatThrownBy(() -> statements("SELECT 1;\nCREATE USER u PASSWORD 'secret"))
        .hasMessage("\"1.sql\": line 2, column 24: a string starts here and is never closed");
  }

  @Test
  void anAnnotationDeclinesWhatYqlSplitsOtherwise() {
    String sql = "DROP TOPIC a;DO BEGIN DROP TOPIC b;END DO;DROP TOPIC c;SELECT '\\';DROP TOPIC d";

    assertThat(
            Lints.RPCS
                .annotate(annotation(sql, LINT_FACT_STATEFUL_DROP))
                .getFiles(0)
                .getStatementsList())
        .extracting(answer -> answer.getDeclined() ? "declined" : answer.getEffectsCount() + "")
        .containsExactly("1", "declined", "declined", "1", "declined", "declined");
  }

  /** Splits at every semicolon, as a scanner that knows no YQL would. */
  private static AnnotateLintRequest annotation(String sql, LintFact fact) {
    var file = LintFile.newBuilder();
    Pattern.compile("[^;]+")
        .matcher(sql)
        .results()
        .forEach(part -> file.addStatementsBuilder().setStart(part.start()).setEnd(part.end()));
    return AnnotateLintRequest.newBuilder()
        .setEngine("ydb")
        .addFacts(fact)
        .addSources(up(1, sql))
        .addFiles(file)
        .build();
  }
}

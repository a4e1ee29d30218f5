package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.name;
import static ptahydb.kernel.Reason.number;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import ptahydb.engine.ReleaseLines;
import ptahydb.engine.lint.Fact;
import ptahydb.engine.lint.Facts;
import ptahydb.engine.lint.Facts.Judged;
import ptahydb.engine.lint.Finding;
import ptahydb.engine.lint.LeadingComments;
import ptahydb.engine.lint.Linter;
import ptahydb.engine.lint.history.MigrationFile;
import ptahydb.engine.lint.history.MigrationFile.Half;
import ptahydb.engine.lint.rule.Report;
import ptahydb.generated.LintCode;
import ptahydb.kernel.Capabilities;
import ptahydb.kernel.Refusal;
import ptahydb.kernel.yql.Splitter;
import ptahydb.kernel.yql.Statement;
import ptahydb.kernel.yql.Token;
import ptahydb.kernel.yql.YqlFault;
import ptahydb.kernel.yql.YqlText;
import ptahydb.wire.AnnotateLintRequest;
import ptahydb.wire.AnnotatedLint;
import ptahydb.wire.CheckLintRequest;
import ptahydb.wire.CheckedLint;
import ptahydb.wire.LintAnnotations;
import ptahydb.wire.LintFact;
import ptahydb.wire.LintFile;
import ptahydb.wire.LintFinding;
import ptahydb.wire.LintRule;
import ptahydb.wire.LintSource;
import ptahydb.wire.LintStatement;
import ptahydb.wire.LintSubject;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SplitLint;
import ptahydb.wire.SplitLintRequest;

/** SplitLintStatements, AnnotateLintStatements and CheckLintMigrations. */
public final class LintRpcs {
  private static final String ATLAS_SURFACE = "atlas";

  private record Range(int start, int end) {}

  private final Negotiated negotiated;

  public LintRpcs(Negotiated negotiated) {
    this.negotiated = negotiated;
  }

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getSplitLintStatementsMethod(), this::split);
    routes.add(ProviderGrpc.getAnnotateLintStatementsMethod(), this::annotate);
    routes.add(ProviderGrpc.getCheckLintMigrationsMethod(), this::check);
  }

  static List<LintRule> catalog() {
    return Stream.of(LintCode.values())
        .map(code ->
            LintRule.newBuilder()
                .setCode(code.name())
                .setTitle(code.title())
                .setSeverity(code.severity())
                .setAppliesToDown(code.appliesToDown())
                .addAllSubsumes(code.replaces())
                .build())
        .toList();
  }

  SplitLint split(SplitLintRequest request) {
    Engines.require(request.getEngine());
    List<LintFact> judged = LintEffects.offered(negotiated);
    var files = new LintFile[request.getSourcesCount()];
    Facts.of(
        files(request.getSourcesList(), LintRpcs::statements),
        (statements, index) -> files[index] = splitFile(statements, judged));
    return negotiated.fitting(
        SplitLint.newBuilder().addAllJudged(judged).addAllFiles(List.of(files)).build());
  }

  AnnotatedLint annotate(AnnotateLintRequest request) {
    Engines.require(request.getEngine());
    List<LintFact> wanted = request.getFactsList();
    if (request.getSourcesCount() != request.getFilesCount()) {
      throw Refusal.invalid("an annotation needs one list of statements for each source");
    }
    if (!LintEffects.offered(negotiated).containsAll(wanted)) {
      throw Refusal.invalid("the request asks for a fact that Describe did not agree on");
    }
    var files = new LintAnnotations[request.getFilesCount()];
    Facts.of(
        files(request.getSourcesList(), source -> readableStatements(source.getSql())),
        (ours, index) -> files[index] = annotations(request.getFiles(index), ours, wanted));
    return AnnotatedLint.newBuilder().addAllFiles(List.of(files)).build();
  }

  CheckedLint check(CheckLintRequest request) {
    Engines.require(request.getEngine());
    // A run with no server version sends no capability, which does not mean a server with none.
    Capabilities capabilities =
        request.getCapabilitiesCount() == 0
            ? ReleaseLines.defaults(ReleaseLines.newest())
            : new Capabilities(request.getCapabilitiesMap());
    var linter =
        new Linter(
            request.getCodesList().stream().distinct().map(LintRpcs::code).toList(),
            capabilities,
            request.getCompatibility().equals(ATLAS_SURFACE));
    var reply = CheckedLint.newBuilder().setComplete(true);
    linter
        .check(request.getFilesList().stream().map(LintRpcs::file).toList())
        .forEach(finding -> reply.addFindings(finding(finding)));
    return negotiated.fitting(reply.build());
  }

  private static LintCode code(String code) {
    try {
      return LintCode.valueOf(code);
    } catch (IllegalArgumentException _) {
      throw Refusal.invalid("this provider has no lint rule %s", name(code));
    }
  }

  private static List<MigrationFile> files(
      List<LintSource> sources, Function<LintSource, List<Statement>> reader) {
    return sources.stream()
        .map(source ->
            new MigrationFile(
                source.getRepeatable() ? 0 : source.getVersion(),
                half(source.getUp(), source.getDown()),
                () -> reader.apply(source)))
        .toList();
  }

  private static MigrationFile file(LintFile file) {
    return new MigrationFile(
        file.getRepeatable() ? 0 : file.getVersion(),
        half(file.getUp(), file.getDown()),
        () -> file.getStatementsList().stream().map(each -> statement(file, each)).toList());
  }

  private static Half half(boolean up, boolean down) {
    return up ? Half.UP : down ? Half.DOWN : Half.NEITHER;
  }

  private static List<Statement> statements(LintSource source) {
    try {
      return new Splitter(YqlText.of(source.getSql())).stream().toList();
    } catch (YqlFault fault) {
      throw fault.refusal().about("%s", name(source.getName()));
    }
  }

  /** The text may be another engine's SQL, so what follows a fault is left to be declined. */
  private static List<Statement> readableStatements(String sql) {
    List<Statement> statements = new ArrayList<>();
    try {
      new Splitter(YqlText.of(sql)).stream().forEach(statements::add);
      return statements;
    } catch (YqlFault _) {
      return statements;
    }
  }

  private static Statement statement(LintFile file, LintStatement sent) {
    List<Statement> read = readableStatements(sent.getSql());
    if (read.size() != 1 || read.getFirst().terminator().kind() != Token.Kind.END) {
      throw Refusal.invalid(
          "%s, line %s: this is not one statement of a YQL split",
          name(file.getName()), number(sent.getLine()));
    }
    return read.getFirst();
  }

  private static LintFile splitFile(List<Judged> statements, List<LintFact> judged) {
    var file = LintFile.newBuilder();
    int previousLine = 0;
    for (Judged each : statements) {
      Statement statement = each.statement();
      file.addStatements(
          LintStatement.newBuilder()
              .setStart(statement.start())
              .setEnd(statement.end())
              .setLine(statement.line())
              .setSql(statement.text())
              .setCanonical(statement.canonical())
              .addAllWords(statement.words())
              .addAllSourceWords(statement.sourceWords())
              .addAllComments(LeadingComments.of(statement, previousLine))
              .addAllEffects(LintEffects.of(each.facts(), judged)));
      previousLine = statement.terminator().source().line(statement.terminator().start());
    }
    return file.build();
  }

  private static LintAnnotations annotations(
      LintFile theirs, List<Judged> ours, List<LintFact> wanted) {
    Map<Range, List<Fact>> byRange = new HashMap<>();
    ours.forEach(each ->
        byRange.put(new Range(each.statement().start(), each.statement().end()), each.facts()));
    var file = LintAnnotations.newBuilder();
    for (LintStatement statement : theirs.getStatementsList()) {
      List<Fact> facts = byRange.get(new Range(statement.getStart(), statement.getEnd()));
      if (facts == null) {
        file.addStatementsBuilder().setDeclined(true);
      } else {
        file.addStatementsBuilder().addAllEffects(LintEffects.of(facts, wanted));
      }
    }
    return file.build();
  }

  private static LintFinding finding(Finding finding) {
    var sent =
        LintFinding.newBuilder()
            .setCode(finding.code().name())
            .setFile(finding.file())
            .setStatement(finding.statement())
            .setMessage(finding.message().line());
    Report.Subject subject = finding.subject();
    if (!subject.column().isEmpty()) {
      sent.addSubjectsBuilder()
          .setKind(LintSubject.Kind.COLUMN)
          .setName(subject.column())
          .setParent(subject.table());
    } else if (!subject.table().isEmpty()) {
      sent.addSubjectsBuilder().setKind(LintSubject.Kind.TABLE).setName(subject.table());
    }
    return sent.build();
  }
}

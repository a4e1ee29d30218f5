package ptahydb.plugin.rpc;

import static ptahydb.kernel.Reason.number;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Message;
import ptahydb.engine.analysis.Analysis;
import ptahydb.engine.analysis.AnalyzedStatement;
import ptahydb.engine.analysis.Safety;
import ptahydb.engine.analysis.Scan;
import ptahydb.kernel.Reason;
import ptahydb.kernel.Refusal;
import ptahydb.wire.AnalyzeSQLRequest;
import ptahydb.wire.ProviderGrpc;
import ptahydb.wire.SQLAnalysis;
import ptahydb.wire.SQLFile;
import ptahydb.wire.SQLScan;
import ptahydb.wire.SQLStatement;
import ptahydb.wire.SQLToken;
import ptahydb.wire.ScanSQLRequest;

/** AnalyzeSQL and ScanSQL. */
public final class SqlRpcs {
  private static final int MAX_SOURCES = 256;
  private static final int MAX_SOURCES_MIB = 16;
  private static final int MAX_ANALYSIS_MIB = 3;
  private static final int SMALL_MESSAGE_MIB = 4;
  private static final int LARGE_MESSAGE_MIB = 64;

  private final Negotiated negotiated;

  public SqlRpcs(Negotiated negotiated) {
    this.negotiated = negotiated;
  }

  public void addTo(Routes routes) {
    routes.add(ProviderGrpc.getAnalyzeSQLMethod(), this::analyze);
    routes.add(ProviderGrpc.getScanSQLMethod(), this::scan);
  }

  SQLAnalysis analyze(AnalyzeSQLRequest request) {
    Engines.require(request.getEngine());
    long bytes =
        request.getSourcesList().asByteStringList().stream().mapToLong(ByteString::size).sum();
    if (request.getSourcesCount() > MAX_SOURCES || bytes > MAX_SOURCES_MIB << 20) {
      throw Refusal.invalid(
          "an analysis takes at most %s sources and %s MiB; send fewer at a time",
          number(MAX_SOURCES), number(MAX_SOURCES_MIB));
    }
    var reply = SQLAnalysis.newBuilder().setComplete(true);
    var room = new Room(MAX_ANALYSIS_MIB);
    for (String source : request.getSourcesList()) {
      var file = SQLFile.newBuilder();
      try {
        Analysis.of(source).forEach(statement -> file.addStatements(statement(statement)));
      } catch (Refusal refusal) {
        throw refusal.about("source %s", number(reply.getFilesCount() + 1L));
      }
      reply.addFiles(room.take(file.build()));
    }
    return reply.build();
  }

  SQLScan scan(ScanSQLRequest request) {
    Engines.require(request.getEngine());
    var reply = SQLScan.newBuilder();
    var room =
        new Room(
            negotiated.has("transport.large-messages") ? LARGE_MESSAGE_MIB : SMALL_MESSAGE_MIB);
    Scan.each(
        request.getText(), request.getHead(), token -> reply.addTokens(room.take(token(token))));
    return reply.build();
  }

  private static SQLStatement statement(AnalyzedStatement statement) {
    Safety safety = statement.safety();
    return SQLStatement.newBuilder()
        .setStart(statement.start())
        .setEnd(statement.end())
        .setLine(statement.line())
        .addAllWords(statement.statement().words())
        .addAllSourceWords(statement.statement().sourceWords())
        .setCanonical(statement.statement().canonical())
        .setSafety(SQLStatement.Safety.valueOf(safety.impact().name()))
        .setReason(safety.reason().map(Reason::line).orElse(""))
        .build();
  }

  private static SQLToken token(Scan.Scanned scanned) {
    var token = SQLToken.newBuilder().setKind(kind(scanned.kind())).setEnd(scanned.end());
    if (scanned.value().isPresent()) {
      token.setValue(scanned.value().get());
    }
    return token.build();
  }

  private static SQLToken.Kind kind(Scan.Kind kind) {
    return switch (kind) {
      case UNKNOWN -> SQLToken.Kind.UNKNOWN;
      case STRING -> SQLToken.Kind.STRING;
      case COMMENT -> SQLToken.Kind.COMMENT;
      case SEMICOLON -> SQLToken.Kind.SEMICOLON;
      case WHITESPACE -> SQLToken.Kind.WHITESPACE;
      case IDENTIFIER -> SQLToken.Kind.IDENTIFIER;
      case OPERATOR -> SQLToken.Kind.OPERATOR;
    };
  }

  /** What a reply may still hold, so that one too large is refused before it is all built. */
  private static final class Room {
    private final int mebibytes;
    private long left;

    Room(int mebibytes) {
      this.mebibytes = mebibytes;
      this.left = (long) mebibytes << 20;
    }

    <M extends Message> M take(M item) {
      left -= CodedOutputStream.computeMessageSize(1, item);
      if (left < 0) {
        throw Refusal.invalid(
            "the reply would be larger than %s MiB; split the text", number(mebibytes));
      }
      return item;
    }
  }
}

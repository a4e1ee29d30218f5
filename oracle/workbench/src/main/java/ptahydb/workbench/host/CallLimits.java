package ptahydb.workbench.host;

import com.google.protobuf.Message;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import ptahydb.wire.ExecuteRequest;

/** How long Ptah waits for each call. One that grows with the schema has no deadline. */
final class CallLimits {
  private static final Duration USUAL = Duration.ofSeconds(30);

  private static final Pattern BOUNDED =
      Pattern.compile(
          "ResolveDatabaseContext|Open|Close|GuardReplay|ListDevObjects|ReadRows"
              + "|.*(Lock|Transaction|History|Metadata|Repeatable|Seed|Embedding|Statement(?!s)).*");

  private CallLimits() {}

  static Optional<Duration> of(String method, Message request) {
    if (request instanceof ExecuteRequest batch && batch.getStatementTimeoutNanoseconds() > 0) {
      return Optional.of(
          USUAL.plusNanos(batch.getStatementTimeoutNanoseconds() * batch.getUnitsCount()));
    }
    return switch (method) {
      case "ReleaseDevDatabase", "MutateEmbeddingState", "CommitEmbeddingBatch" ->
          Optional.of(Duration.ofMinutes(2));
      case "ProvisionDevDatabase",
          "CleanDevDatabase",
          "ApplySeed",
          "PrepareEmbeddingStore",
          "MeasureEmbedding",
          "PrepareEmbeddingTarget",
          "ReadEmbeddingStructure",
          "DropEmbeddingGeneration",
          "ScanEmbeddingSource",
          "ReadEmbeddingSourceRows",
          "ReadEmbeddingVerification",
          "SearchEmbeddings" ->
          Optional.of(Duration.ofMinutes(10));
      case "BuildEmbeddingIndex" -> Optional.of(Duration.ofHours(12));
      default -> Optional.of(USUAL).filter(_ -> BOUNDED.matcher(method).matches());
    };
  }
}

package ptahydb.sandbox.table;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.PRECONDITION_FAILED;

import com.google.common.math.LongMath;
import java.util.Optional;
import java.util.Set;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.core.Flag;
import ptahydb.sandbox.core.Line;
import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.core.Release;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;

/** The settings of a vector index, a KMeansTreeSettings message, and YDB's rules for them. */
final class VectorIndex {
  private static final int VECTOR = 1;
  private static final int CLUSTERS = 2;
  private static final int LEVELS = 3;
  private static final int METRIC = 1;
  private static final int TYPE = 2;
  private static final int DIMENSION = 3;
  private static final int BIT_TYPE = 4;

  private VectorIndex() {}

  static Raw declared(IndexOptions options) {
    Optional<Long> similarity = options.choice("similarity", 1, "inner_product", "cosine");
    Optional<Long> distance = options.choice("distance", 3, "cosine", "manhattan", "euclidean");
    Failure.refuseIf(
        similarity.isPresent() == distance.isPresent(),
        GENERIC_ERROR,
        "either distance or similarity should be set");
    Raw vector =
        Raw.EMPTY
            .with(METRIC, similarity.or(() -> distance).orElseThrow())
            .with(
                TYPE, options.choice("vector_type", 1, "float", "uint8", "int8", "bit").orElse(0L))
            .with(DIMENSION, options.count("vector_dimension").orElse(0L));
    return Raw.EMPTY
        .with(VECTOR, vector)
        .with(CLUSTERS, options.count("clusters").orElse(0L))
        .with(LEVELS, options.count("levels").orElse(0L));
  }

  static void check(Raw settings, YqlType column, boolean overRows, Release release) {
    if (!Set.of(VECTOR, CLUSTERS, LEVELS).containsAll(settings.numbers())) {
      throw Failure.unsupported("overlapping clusters");
    }
    Raw vector = settings.message(VECTOR);
    Failure.refuseIf(
        !release.has(Flag.VECTOR_INDEX), PRECONDITION_FAILED, "Vector index support is disabled");
    Failure.refuseIf(
        column != Primitive.STRING,
        BAD_REQUEST,
        "Embedding column expected type 'String' but got " + column);
    Failure.refuseIf(
        vector.number(METRIC) == 0 || vector.number(TYPE) == 0,
        BAD_REQUEST,
        "The metric and vector_type should be set");
    Failure.refuseIf(
        vector.number(TYPE) == BIT_TYPE && overRows && release.before(Line.V26_1),
        BAD_REQUEST,
        "bit vector type is not supported");
    if (!release.before(Line.V25_3)) {
      within("vector_dimension", vector.number(DIMENSION), 1, 16_384);
      within("levels", settings.number(LEVELS), 1, 16);
      within("clusters", settings.number(CLUSTERS), 2, 2_048);
      long leaves = LongMath.saturatedPow(settings.number(CLUSTERS), (int) settings.number(LEVELS));
      within("clusters^levels", leaves, 2, 1 << 30);
    }
  }

  static long metric(Raw settings) {
    return settings.message(VECTOR).number(METRIC);
  }

  private static void within(String name, long value, long least, long most) {
    Failure.refuseIf(
        value < least || value > most,
        BAD_REQUEST,
        "Invalid %s: %d should be between %d and %d".formatted(name, value, least, most));
  }
}

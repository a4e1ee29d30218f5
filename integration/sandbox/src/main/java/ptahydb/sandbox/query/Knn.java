package ptahydb.sandbox.query;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static ptahydb.sandbox.value.Null.NULL;
import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.GENERIC_ERROR;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;
import ptahydb.sandbox.table.Index;
import ptahydb.sandbox.value.Family;
import ptahydb.sandbox.value.Primitive;
import ptahydb.sandbox.value.YqlType;
import ptahydb.sandbox.yql.Expr;
import ptahydb.sandbox.yql.Select;

/** The functions of YDB's Knn library on float vectors, in the order of their metrics' numbers. */
enum Knn {
  INNER_PRODUCT("InnerProductSimilarity"),
  COSINE_SIMILARITY("CosineSimilarity"),
  COSINE_DISTANCE("CosineDistance"),
  MANHATTAN("ManhattanDistance"),
  EUCLIDEAN("EuclideanDistance");

  /** The byte after the little-endian elements of a float vector. */
  private static final char FLOAT_TAG = 1;

  private final String function;

  Knn(String function) {
    this.function = "Knn::" + function;
  }

  /** YDB's result is a tagged String, which has to be untagged to be stored. */
  static Term bytes(H2 h2, Term list) {
    if (!list.type().equals(new YqlType.ListOf(Primitive.FLOAT))) {
      throw Typing.mismatch("Knn::ToBinaryStringFloat does not apply", List.of(list));
    }
    List<?> elements = (List<?>) h2.value(list);
    ByteBuffer bytes =
        ByteBuffer.allocate(elements.size() * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    elements.forEach(element -> bytes.putFloat(((Double) element).floatValue()));
    return new Term.Constant(
        Primitive.STRING, new String(bytes.array(), ISO_8859_1) + FLOAT_TAG, false);
  }

  /** NULL for vectors of different lengths or formats. */
  static Optional<Term> compare(H2 h2, String name, List<Term> given) {
    return named(name)
        .map(metric -> {
          if (given.size() != 2) {
            throw Typing.mismatch(name + " takes two vectors", given);
          }
          Typing.require(name, given, Family.TEXT);
          return h2.apply(
              Primitive.FLOAT.optional(),
              given,
              values ->
                  values.getFirst() instanceof String a
                          && values.getLast() instanceof String b
                          && a.length() == b.length()
                          && isFloatVector(a)
                          && isFloatVector(b)
                      ? (Object) (double) (float) metric.of(elements(a), elements(b))
                      : NULL);
        });
  }

  static void requireNearest(Select select, Index index) {
    long metric =
        index.metric().orElseThrow(() -> Failure.unsupported("reading through a full-text index"));
    List<String> columns = index.declaration().getIndexColumnsList();
    if (columns.size() > 1) {
      throw Failure.unsupported("reading through a vector index with a prefix");
    }
    Knn own = values()[(int) metric - 1];
    Failure.refuseIf(
        select.limit().isEmpty()
            || select.orderBy().size() != 1
            || !own.serves(select.orderBy().getFirst(), columns.getFirst()),
        GENERIC_ERROR,
        "Given predicate is not suitable for used index: " + index.declaration().getName());
  }

  /** The two cosine functions give one order, from opposite ends. */
  private boolean serves(Select.Order order, String column) {
    return order.value() instanceof Expr.Call call
        && call.arguments().stream()
            .anyMatch(argument -> argument instanceof Expr.Name name && name.name().equals(column))
        && named(call.function())
            .filter(asked -> asked == this || (asked.isCosine() && isCosine()))
            .filter(asked -> order.descending() == asked.function.endsWith("Similarity"))
            .isPresent();
  }

  private boolean isCosine() {
    return this == COSINE_SIMILARITY || this == COSINE_DISTANCE;
  }

  private static Optional<Knn> named(String name) {
    return Stream.of(values()).filter(metric -> metric.function.equals(name)).findAny();
  }

  private double of(double[] a, double[] b) {
    return switch (this) {
      case INNER_PRODUCT -> IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
      case COSINE_SIMILARITY ->
          INNER_PRODUCT.of(a, b) / Math.sqrt(INNER_PRODUCT.of(a, a) * INNER_PRODUCT.of(b, b));
      case COSINE_DISTANCE -> 1 - COSINE_SIMILARITY.of(a, b);
      case MANHATTAN -> IntStream.range(0, a.length).mapToDouble(i -> Math.abs(a[i] - b[i])).sum();
      case EUCLIDEAN ->
          Math.sqrt(IntStream.range(0, a.length).mapToDouble(i -> Math.pow(a[i] - b[i], 2)).sum());
    };
  }

  private static boolean isFloatVector(String bytes) {
    return bytes.length() % Float.BYTES == 1 && bytes.charAt(bytes.length() - 1) == FLOAT_TAG;
  }

  private static double[] elements(String vector) {
    ByteBuffer bytes = ByteBuffer.wrap(vector.getBytes(ISO_8859_1)).order(ByteOrder.LITTLE_ENDIAN);
    return IntStream.range(0, vector.length() / Float.BYTES)
        .mapToDouble(i -> bytes.getFloat(i * Float.BYTES))
        .toArray();
  }
}

package ptahydb.engine.embedding;

import ptahydb.generated.IndexOptions;
import ptahydb.kernel.yql.Yql;

/** How two vectors compare: the option of the index, and the order that the index serves. */
public enum Metric {
  COSINE("distance", "cosine", "Knn::CosineDistance(%s, %s)"),
  L2("distance", "euclidean", "Knn::EuclideanDistance(%s, %s)"),
  INNER_PRODUCT("similarity", "inner_product", "Knn::InnerProductSimilarity(%s, %s) DESC");

  final String option;
  final String value;
  private final String order;

  Metric(String option, String value, String order) {
    this.option = option;
    this.value = value;
    this.order = order;
  }

  public String nearestFirst(String column, String vector) {
    return order.formatted(Yql.name(column), vector);
  }

  /** The metric of any vector index, as Ptah compares it: {@code distance=cosine}. */
  public static String operator(IndexOptions options) {
    return options
        .distance()
        .map(it -> IndexOptions.DISTANCE + "=" + it.spelling())
        .or(() -> options.similarity().map(it -> IndexOptions.SIMILARITY + "=" + it.spelling()))
        .orElse("");
  }
}

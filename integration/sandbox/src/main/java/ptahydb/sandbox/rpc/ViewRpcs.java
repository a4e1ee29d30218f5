package ptahydb.sandbox.rpc;

import ptahydb.sandbox.core.Raw;
import ptahydb.sandbox.query.View;
import ptahydb.sandbox.scheme.SchemeTree;

/** The view service, which the bindings lack. */
public record ViewRpcs(SchemeTree tree) {

  private static final int SELF = 1;
  private static final int QUERY_TEXT = 2;

  public void route(Routes routes) {
    routes.description(
        "Ydb.View.V1.ViewService/DescribeView",
        "Ydb.View.DescribeViewResult",
        path ->
            Raw.EMPTY
                .with(SELF, tree.show(path))
                .with(QUERY_TEXT, tree.get(path, View.class).text()));
  }
}

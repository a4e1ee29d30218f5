package ptahydb.tests.tables;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The promises of {@link SchemaPairsTest}, for schemas that hold objects of every family. */
class MixedPairsTest {
  private static final String SOURCES = "EnableExternalDataSources";
  private static final String POOLS = "EnableResourcePools";

  private static final List<List<String>> SERVERS =
      List.of(
          List.of(Rig.NEWEST, Rig.TIERING[0], SOURCES, POOLS),
          List.of(Rig.NEWEST, SOURCES, POOLS, "EnableReplaceIfExistsForExternalEntities"),
          List.of(Rig.NEWEST),
          List.of(Rig.OLDEST, SOURCES, POOLS));

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void aPlanIsRefusedOrHoldsEveryPromise() {
    var _ = new PairRun(Integer.getInteger("pairs", 8), SERVERS, true).run();
  }
}

package ptahydb.workbench.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ptahydb.wire.PlanningMetadata;
import ptahydb.wire.PlanningOperation;
import ptahydb.wire.StepIdentity;
import ptahydb.workbench.plan.Precedence.Edge;

class PrecedenceTest {

  private static final int SIZE = 12;

  @Test
  void agreesWithTheTransitiveClosureOnRandomGraphs() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      List<Step> steps = IntStream.range(0, SIZE).mapToObj(PrecedenceTest::step).toList();
      List<Step> chain = steps.stream().filter(_ -> random.nextInt(3) == 0).toList();
      boolean[][] reaches = new boolean[SIZE][SIZE];
      List<Edge> edges = new ArrayList<>();
      for (int a = 0; a < SIZE; a++) {
        for (int b = a + 1; b < SIZE; b++) {
          if (random.nextInt(7) == 0) {
            edges.add(new Edge(steps.get(a), steps.get(b)));
            reaches[a][b] = true;
          }
          reaches[a][b] |= chain.contains(steps.get(a)) && chain.contains(steps.get(b));
        }
      }
      Collections.shuffle(edges, random);
      close(reaches);

      Precedence precedence = new Precedence(chain, edges);

      for (int a = 0; a < SIZE; a++) {
        for (int b = 0; b < SIZE; b++) {
          assertThat(a != b && precedence.precedes(steps.get(a), steps.get(b)))
              .as("round %d: %d before %d", round, a, b)
              .isEqualTo(reaches[a][b]);
        }
      }
    }
  }

  private static void close(boolean[][] reaches) {
    for (int via = 0; via < SIZE; via++) {
      for (int a = 0; a < SIZE; a++) {
        for (int b = 0; b < SIZE; b++) {
          reaches[a][b] |= reaches[a][via] && reaches[via][b];
        }
      }
    }
  }

  private static Step step(int number) {
    return new Step(
        StepIdentity.newBuilder().setName("s" + number).build(),
        0,
        PlanningMetadata.getDefaultInstance(),
        PlanningOperation.getDefaultInstance());
  }
}

package ptahydb.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** Runs the sides of a comparison in turn, so that a drift of the machine meets them alike. */
record Turns(int rounds) {
  /** The median of what each side measured. A first round only warms the sandbox up. */
  double[] medians(DoubleSupplier... sides) {
    List<List<Double>> measured =
        IntStream.range(0, sides.length).<List<Double>>mapToObj(_ -> new ArrayList<>()).toList();
    for (int round = 0; round <= rounds; round++) {
      for (int side = 0; side < sides.length; side++) {
        double value = sides[side].getAsDouble();
        if (round > 0) {
          measured.get(side).add(value);
        }
      }
    }
    return measured.stream().mapToDouble(Turns::median).toArray();
  }

  static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  static String ms(double millis) {
    return String.format(Locale.ROOT, "%,.0f ms", millis);
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, ratio < 1 ? "%.2fx" : "%.1fx", ratio);
  }
}

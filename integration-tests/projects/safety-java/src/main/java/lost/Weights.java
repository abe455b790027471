package lost;

import java.util.List;

class Weights {
  static final List<Integer> ALL = List.of(1, 2);
}

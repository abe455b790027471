Feature: Basket

  Scenario: The first apple
    Then adding to 0 gives 1

  Scenario: The second apple
    Then adding to 1 gives 2

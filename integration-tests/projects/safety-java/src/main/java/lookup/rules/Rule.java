package lookup.rules;

public class Rule {}

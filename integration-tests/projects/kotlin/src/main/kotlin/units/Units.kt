package units

fun feet(yards: Int) = yards * 3

fun inches(feet: Int) = feet * 12

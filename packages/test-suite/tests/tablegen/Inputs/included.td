class Included;

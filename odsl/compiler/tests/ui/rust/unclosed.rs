fn main() { (] }

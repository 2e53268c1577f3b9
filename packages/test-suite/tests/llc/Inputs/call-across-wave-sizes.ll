define void @callee() "target-features"="+wavefrontsize64" {
  ret void
}

define void @caller() {
  call void @callee()
  ret void
}

@Types.Table("package")
package header;
